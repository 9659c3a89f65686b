/**
 * Stands between VS Code and one `xero-dap`. It adds the unsaved text to each start, which a configuration cannot do,
 * since a restart sends the old one again. And it moves compile errors from a dialog to the Debug Console.
 */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { type Message, StreamMessageReader, StreamMessageWriter } from "vscode-languageclient/node";
import { isServed } from "../documents";
import { withoutLinks } from "../messages";
import { nameOf } from "./configuration";

/** An item of `errors`, in the body of a failed `launch` or `restart`. */
type CompileError = Pick<DebugProtocol.OutputEvent["body"], "output" | "source" | "line" | "column">;

export class Relay implements vscode.DebugAdapter {
  private readonly sent = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
  readonly onDidSendMessage = this.sent.event;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly writer: StreamMessageWriter;
  private readonly unanswered = new Map<number, DebugProtocol.Request>();
  private sequence = 0;
  /** Why the adapter is no longer there. */
  private ending: string | undefined;

  constructor(command: string, cwd: string) {
    this.process = spawn(command, [], { cwd, windowsHide: true });
    this.writer = new StreamMessageWriter(this.process.stdin);
    new StreamMessageReader(this.process.stdout).listen((message) => this.receive(message));
    let complaint = "";
    this.process.stderr.setEncoding("utf8").on("data", (text) => (complaint = (complaint + text).slice(-1000)));
    this.process.on("error", ({ message }) => this.end(`xero-dap did not start: ${message}. It comes with xero-lsp.`));
    this.process.on("close", () => this.end(`xero-dap has ended. ${complaint}`.trim()));
  }

  handleMessage(message: vscode.DebugProtocolMessage): void {
    const request = message as DebugProtocol.Request;
    this.unanswered.set(request.seq, request);
    if (this.ending === undefined) {
      // If this fails the adapter has gone, and `end` answers.
      this.writer.write(withBuffers(request) as object as Message).catch(() => {});
    } else {
      this.end(this.ending);
    }
  }

  /** At the end of its input the adapter ends, with all that it has started. */
  dispose(): void {
    this.sent.dispose();
    this.process.stdin.end();
  }

  private receive(message: object): void {
    const response = message as DebugProtocol.Response;
    if (response.type === "response" && !this.unanswered.delete(response.request_seq)) {
      return;
    }
    if (response.type === "response" && !response.success && ["launch", "restart"].includes(response.command)) {
      this.refuseStart(response);
    } else {
      this.send(message);
    }
  }

  private refuseStart(response: DebugProtocol.Response): void {
    const reason = response.message ?? "";
    const isRestart = response.command === "restart";
    const errors: CompileError[] = response.body?.errors ?? (isRestart ? [{ output: reason }] : []);
    for (const { output, ...place } of errors) {
      // VS Code would repeat the link on each line.
      const [heading, ...excerpt] = output.split("\n");
      this.emit("output", { ...place, category: "stderr", output: `${heading}\n` });
      this.emit("output", { category: "stderr", output: `${excerpt.join("\n")}\n\n` });
    }
    if (errors.length > 0) {
      void vscode.commands.executeCommand("workbench.panel.repl.view.focus", { preserveFocus: true });
    }
    if (isRestart) {
      // The run before it has gone. If VS Code is told that a restart has failed, it never puts the toolbar away.
      this.send({ ...response, success: true, message: undefined, body: {} });
      this.emit("terminated");
    } else {
      this.fail(response, reason, errors.length === 0);
    }
  }

  private end(reason: string): void {
    const isFirst = this.ending === undefined;
    this.ending ??= reason;
    for (const { seq, command } of this.unanswered.values()) {
      const response = { seq: 0, type: "response", request_seq: seq, command, success: true };
      if (command === "disconnect") {
        this.send(response);
      } else {
        this.fail(response, this.ending, true);
      }
    }
    this.unanswered.clear();
    if (isFirst) {
      this.emit("terminated");
    }
  }

  /** VS Code shows a failed start unless `showUser` is false, and shows some twice if that is true. */
  private fail(response: DebugProtocol.Response, reason: string, isShown: boolean): void {
    const text = withoutLinks(reason);
    const error = { id: 1, format: "{text}", variables: { text }, showUser: isShown ? undefined : false };
    this.send({ ...response, success: false, message: text, body: { ...response.body, error } });
  }

  private emit(event: string, body?: object): void {
    this.send({ type: "event", event, body });
  }

  /** It numbers the messages anew, since some are its own. */
  private send(message: object): void {
    this.sent.fire({ ...message, seq: ++this.sequence });
  }
}

function withBuffers(request: DebugProtocol.Request): DebugProtocol.Request {
  if (request.command === "launch") {
    return { ...request, arguments: { ...request.arguments, buffers: buffers() } };
  }
  if (request.command === "restart") {
    return { ...request, arguments: { arguments: { ...request.arguments.arguments, buffers: buffers() } } };
  }
  return request;
}

/** Saved documents too, since VS Code may have read one in another encoding, or the file may have been deleted. */
function buffers(): Record<string, string> {
  const documents = vscode.workspace.textDocuments.filter(isServed);
  return Object.fromEntries(documents.map((document) => [nameOf(document.uri), document.getText()]));
}

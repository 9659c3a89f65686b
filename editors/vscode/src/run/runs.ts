/** Runs in progress. However one is started, it appears in its document's pane, and replaces the run that is there. */

import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import type { LanguageClient, Middleware } from "vscode-languageclient/node";
import { withDebugLenses } from "../debug/debugging";
import { registerFileCommand } from "../documents";
import { reasonOf } from "../messages";
import { RUN_INPUT, RUN_OUTPUT, type RunArguments, type RunCommand, type RunResult } from "../server/protocol";
import type { Server, Takeovers } from "../server/server";
import { isPermitted, permitsRunning } from "../trust";
import { ArgumentPrompt } from "./argumentPrompt";
import { LineEditor } from "./lineEditor";
import { Pane } from "./pane";
import { StopLenses, withoutStopsOfTests } from "./stopLenses";

interface Run {
  id: string;
  input: LineEditor;
  /** Ends its wait for a server, if it has had to wait. */
  stopWaiting?(): void;
}

/** A terminal does not say when it has drawn something, so a flood is held to a pace at which Ctrl+C still works. */
const CHARACTERS_PER_MILLISECOND = 250;

export class Runs implements vscode.Disposable {
  /** The server's Run lens carries the server's own command, which this turns into a run like any other. */
  readonly takeovers: Takeovers = {
    "xero.run": (request) => this.start(request),
    "xero.runWithLineCounts": (request) => this.start(request, "xero.runWithLineCounts"),
  };
  readonly middleware: Middleware = {
    provideCodeLenses: async (document, token, next) => {
      const lenses = withoutStopsOfTests((await next(document, token)) ?? []);
      this.stopLenses.notice(document, lenses);
      return withDebugLenses(lenses.filter(isPermitted));
    },
  };

  private readonly panes = new Map<string, Pane>();
  private readonly running = new Map<Pane, Run>();
  private readonly lastRuns = new WeakMap<Pane, { args?: string[]; command: RunCommand }>();
  private client: LanguageClient | undefined;
  private readonly stopLenses = new StopLenses(() => this.client);
  private readonly argumentPrompt: ArgumentPrompt;
  private readonly commands = vscode.Disposable.from(
    registerFileCommand("xero.runFile", (file) => this.start({ uri: file.toString() })),
    registerFileCommand("xero.runFileWithLineCounts", (file) =>
      this.start({ uri: file.toString() }, "xero.runWithLineCounts"),
    ),
    vscode.commands.registerCommand("xero.stopRun", () => this.stopNearest()),
    registerFileCommand("xero.runWithArguments", (file) => this.startWithArguments(file)),
    vscode.commands.registerCommand("xero.runAgain", () => this.startAgain(this.paneOf(vscode.window.activeTerminal))),
    vscode.window.onDidChangeActiveTerminal(() => this.publishContext()),
  );

  constructor(
    private readonly server: Server,
    memory: vscode.Memento,
  ) {
    this.argumentPrompt = new ArgumentPrompt(memory);
  }

  attach(client: LanguageClient): void {
    this.client = client;
    client.onRequest(RUN_OUTPUT, async ({ runId, stream, text }) => {
      const [pane] = [...this.running].find(([, run]) => run.id === runId) ?? [];
      pane?.show(stream, text);
      await delay(text.length / CHARACTERS_PER_MILLISECOND);
      return null;
    });
  }

  paneOf(terminal: vscode.Terminal | undefined): Pane | undefined {
    return [...this.panes.values()].find((pane) => pane.terminal === terminal);
  }

  dispose(): void {
    this.commands.dispose();
    this.panes.forEach((pane) => pane.terminal.dispose());
  }

  private async startWithArguments(file: vscode.Uri): Promise<RunResult | undefined> {
    const args = await this.argumentPrompt.ask(file);
    return args && this.start({ uri: file.toString(), args });
  }

  private async startAgain(pane: Pane | undefined): Promise<RunResult | undefined> {
    const last = pane && this.lastRuns.get(pane);
    return pane && this.start({ uri: pane.file.toString(), args: last?.args }, last?.command);
  }

  private async start(request: RunArguments, command: RunCommand = "xero.run"): Promise<RunResult | undefined> {
    if (!permitsRunning()) {
      return undefined;
    }
    const pane = this.panes.get(request.uri) ?? this.createPane(request.uri);
    this.stop(pane);
    const run = this.createRun(pane, request.runId ?? randomUUID());
    this.running.set(pane, run);
    this.lastRuns.set(pane, { args: request.args, command });
    this.stopLenses.expect(pane.file, true);
    this.publishContext();
    pane.beginRun();
    try {
      const isStopped = this.server.status.state !== "running" && (await this.isStoppedWaiting(run));
      const result = isStopped ? { exitCode: null } : await this.server.execute(command, { ...request, runId: run.id });
      this.finish(pane, run, result.exitCode === null ? "stopped" : `exited with status ${result.exitCode}`, result);
      return result;
    } catch (error) {
      this.finish(pane, run, `failed: ${reasonOf(error)}`);
      return undefined;
    }
  }

  /** Waits for the server to start, and for any offer to install it. */
  private isStoppedWaiting(run: Run): Promise<boolean> {
    const stopped = new Promise<boolean>((resolve) => (run.stopWaiting = () => resolve(true)));
    return Promise.race([stopped, this.server.require().then(() => false)]);
  }

  private createPane(uri: string): Pane {
    const pane: Pane = new Pane(vscode.Uri.parse(uri), {
      typed: (data) => this.running.get(pane)?.input.type(data),
      pressedRun: () => void this.startAgain(pane),
      pressedStop: () => this.stop(pane),
      closed: () => {
        this.panes.delete(uri);
        this.stop(pane);
      },
    });
    this.panes.set(uri, pane);
    return pane;
  }

  private createRun(pane: Pane, id: string): Run {
    const input = new LineEditor(pane.history, {
      showLine: (line) => pane.showLine(line),
      echo: (text) => pane.show("stdout", text),
      send: (typed) => void this.client?.sendNotification(RUN_INPUT, { runId: id, ...typed }),
      interrupt: () => this.stop(pane),
    });
    return { id, input };
  }

  private finish(pane: Pane, run: Run, verdict: string, result?: RunResult): void {
    if (this.running.get(pane) === run) {
      this.running.delete(pane);
      this.stopLenses.expect(pane.file, false);
      this.publishContext();
      pane.endRun(verdict, result);
    }
  }

  /** The active document's run, or else the active pane's, or else all. */
  private stopNearest(): void {
    const nearest = [
      this.panes.get(vscode.window.activeTextEditor?.document.uri.toString() ?? ""),
      this.paneOf(vscode.window.activeTerminal),
    ].find((pane) => pane !== undefined && this.running.has(pane));
    for (const pane of nearest ? [nearest] : this.running.keys()) {
      this.stop(pane);
    }
  }

  private stop(pane: Pane): void {
    const run = this.running.get(pane);
    if (run !== undefined) {
      run.stopWaiting?.();
      // If the server has gone, so has the run, and its own request says why.
      this.server.execute("xero.stop", { uri: pane.file.toString(), runId: run.id }).catch(() => {});
    }
  }

  private publishContext(): void {
    void vscode.commands.executeCommand("setContext", "xero.isRunning", this.running.size > 0);
    const isPaneActive = this.paneOf(vscode.window.activeTerminal) !== undefined;
    void vscode.commands.executeCommand("setContext", "xero.isPaneActive", isPaneActive);
  }
}

/** The terminal in which one document's runs appear, one after the other. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { RunResult, Stream } from "../server/protocol";
import { EMPTY_LINE, type Line } from "./lineEditor";
import { LineView } from "./lineView";

export interface PaneListener {
  typed(data: string): void;
  pressedRun(): void;
  pressedStop(): void;
  closed(): void;
}

const RED = "\x1b[31m";
const DIM = "\x1b[2m";
const PLAIN = "\x1b[0m";
const RESET_TERMINAL = "\x1bc";
// A terminal takes the keys of an extension's commands for its process, unless the user has listed the commands.
const CONTROL_F5 = "\x1b[15;5~";
const SHIFT_F5 = "\x1b[15;2~";

export class Pane {
  readonly terminal: vscode.Terminal;
  /** The lines that were typed in all of its runs, the oldest first. */
  readonly history: string[] = [];
  /** The result of the run that it shows, once that has ended. */
  result: RunResult | undefined;
  private readonly lineView = new LineView();
  private line = EMPTY_LINE;
  private readonly written = new vscode.EventEmitter<string>();
  /** VS Code drops what is written before it has opened the terminal. */
  private backlog: string[] | undefined = [];
  private isAtLineStart = true;
  private lastStream: Stream = "stdout";

  constructor(
    readonly file: vscode.Uri,
    listener: PaneListener,
  ) {
    this.terminal = vscode.window.createTerminal({
      name: `Run ${path.posix.basename(file.path)}`,
      iconPath: new vscode.ThemeIcon("play"),
      isTransient: true,
      pty: {
        onDidWrite: this.written.event,
        open: (size?: vscode.TerminalDimensions) => this.open(size),
        setDimensions: (size: vscode.TerminalDimensions) => (this.lineView.size = size),
        close: () => listener.closed(),
        handleInput: (data: string) =>
          data === CONTROL_F5
            ? listener.pressedRun()
            : data === SHIFT_F5
              ? listener.pressedStop()
              : listener.typed(data),
      },
    });
  }

  /** Takes the focus, so that typed input and Ctrl+C reach the program. */
  beginRun(): void {
    this.result = undefined;
    this.showLine(EMPTY_LINE);
    this.write(RESET_TERMINAL);
    this.isAtLineStart = true;
    this.terminal.show();
  }

  /** A line that is being typed stays after the output. */
  show(stream: Stream, text: string): void {
    this.write(this.lineView.draw(EMPTY_LINE));
    // A fault's report starts on a line of its own, even after an unfinished line of output.
    if (stream === "stderr" && this.lastStream === "stdout") {
      this.endLine();
    }
    this.lastStream = stream;
    this.write(stream === "stderr" ? RED + text + PLAIN : text);
    this.isAtLineStart = text.endsWith("\n");
    this.write(this.lineView.draw(this.line));
  }

  showLine(line: Line): void {
    this.line = line;
    this.write(this.lineView.draw(line));
  }

  endRun(verdict: string, result?: RunResult): void {
    this.result = result;
    this.showLine(EMPTY_LINE);
    this.endLine();
    this.write(`${PLAIN}${DIM}[${verdict}]${PLAIN}\n`);
  }

  private endLine(): void {
    if (!this.isAtLineStart) {
      this.write("\n");
      this.isAtLineStart = true;
    }
  }

  private write(text: string): void {
    if (text === "") {
      return;
    }
    const data = text.replaceAll("\n", "\r\n");
    if (this.backlog === undefined) {
      this.written.fire(data);
    } else {
      this.backlog.push(data);
    }
  }

  private open(size: vscode.TerminalDimensions | undefined): void {
    this.lineView.size = size ?? this.lineView.size;
    this.written.fire(this.backlog?.join("") ?? "");
    this.backlog = undefined;
  }
}

/** The terminal in which one document's runs appear, one after the other. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { Stream } from "../server/protocol";

export interface PaneListener {
  typed(data: string): void;
  closed(): void;
}

const RED = "\x1b[31m";
const DIM = "\x1b[2m";
const PLAIN = "\x1b[0m";
const RESET_TERMINAL = "\x1bc";
/** Lets Backspace erase a typed line that has wrapped. */
const REVERSE_WRAP = "\x1b[?45h";

export class Pane {
  readonly terminal: vscode.Terminal;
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
        open: () => this.open(),
        close: () => listener.closed(),
        handleInput: (data: string) => listener.typed(data),
      },
    });
  }

  /** Takes the focus, so that typed input and Ctrl+C reach the program. */
  beginRun(): void {
    this.write(RESET_TERMINAL + REVERSE_WRAP);
    this.isAtLineStart = true;
    this.terminal.show();
  }

  show(stream: Stream, text: string): void {
    // A fault's position is recognised only at the start of a line.
    if (stream === "stderr" && this.lastStream === "stdout") {
      this.endLine();
    }
    this.lastStream = stream;
    this.write(stream === "stderr" ? RED + text + PLAIN : text);
    this.isAtLineStart = text.endsWith("\n");
  }

  endRun(verdict: string): void {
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
    const data = text.replaceAll("\n", "\r\n");
    if (this.backlog === undefined) {
      this.written.fire(data);
    } else {
      this.backlog.push(data);
    }
  }

  private open(): void {
    this.written.fire(this.backlog?.join("") ?? "");
    this.backlog = undefined;
  }
}

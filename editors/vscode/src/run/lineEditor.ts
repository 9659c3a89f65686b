/** What a terminal's driver does for a real process: echoes keys, lets a line be corrected, and hands it over whole. */

import type { Input } from "../server/protocol";

export interface LineEditorHost {
  echo(text: string): void;
  send(input: Input): void;
  interrupt(): void;
}

const CONTROL_C = "\x03";
const CONTROL_D = "\x04";
const CONTROL_U = "\x15";
const BACKSPACES = ["\x7f", "\b"];
// oxlint-disable-next-line no-control-regex -- an arrow or function key arrives as an escape sequence
const KEY = /\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?|\r\n|./gsu;
const IGNORED = /^(?!\t)\p{Cc}/u;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/u;

export class LineEditor {
  private line: string[] = [];
  private hasEnded = false;

  constructor(private readonly host: LineEditorHost) {}

  /** `data` is one key, or pasted text. */
  type(data: string): void {
    for (const [key] of data.matchAll(KEY)) {
      if (key === CONTROL_C) {
        this.host.echo("^C");
        this.host.interrupt();
      } else if (!this.hasEnded) {
        this.edit(key);
      }
    }
  }

  private edit(key: string): void {
    if (/^[\r\n]/.test(key)) {
      this.host.echo("\n");
      this.host.send({ text: `${this.takeLine()}\n` });
    } else if (key === CONTROL_D) {
      this.hasEnded = this.line.length === 0;
      this.host.send(this.hasEnded ? { end: true } : { text: this.takeLine() });
    } else if (key === CONTROL_U) {
      this.erase(this.line.splice(0));
    } else if (BACKSPACES.includes(key)) {
      this.erase(this.line.splice(-1));
    } else if (!IGNORED.test(key)) {
      this.line.push(key);
      // A tab's width depends on where it stands, which would make it impossible to erase.
      this.host.echo(key === "\t" ? " " : key);
    }
  }

  private takeLine(): string {
    return this.line.splice(0).join("");
  }

  private erase(characters: string[]): void {
    this.host.echo(characters.map((character) => "\b \b".repeat(cellsOf(character))).join(""));
  }
}

function cellsOf(character: string): number {
  if (/\p{Mn}/u.test(character)) {
    return 0;
  }
  return WIDE.test(character) ? 2 : 1;
}

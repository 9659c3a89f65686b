/** What a terminal's driver does for a real process: lets a line be typed and corrected, and hands it over whole. */

import type { Input } from "../server/protocol";

/** The text on either side of the cursor. */
export interface Line {
  readonly before: string;
  readonly after: string;
}

export const EMPTY_LINE: Line = { before: "", after: "" };

export interface LineEditorHost {
  /** Replaces the line that was shown last. */
  showLine(line: Line): void;
  /** Shows text for good. */
  echo(text: string): void;
  send(input: Input): void;
  interrupt(): void;
}

const CONTROL_C = "\x03";
const CONTROL_D = "\x04";
const UP = ["\x1b[A", "\x1bOA"];
const DOWN = ["\x1b[B", "\x1bOB"];
// oxlint-disable-next-line no-control-regex -- an arrow or function key arrives as an escape sequence
const KEY = /\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?|\r\n|\P{Cc}+|./gsu;
const IGNORED = /^(?!\t)\p{Cc}/u;
const CHARACTERS = new Intl.Segmenter();

/** Where a key takes the cursor, as an offset into the line. */
type Motion = (line: Line) => number;

const toStart: Motion = () => 0;
const toEnd: Motion = ({ before, after }) => before.length + after.length;
const left: Motion = ({ before }) => CHARACTERS.segment(before).containing(before.length - 1)?.index ?? 0;
const right: Motion = ({ before, after }) =>
  before.length + (CHARACTERS.segment(after).containing(0)?.segment.length ?? 0);
const wordLeft: Motion = ({ before }) => before.trimEnd().search(/(?<!\S)\S*$/);
const wordRight: Motion = ({ before, after }) => before.length + after.length - after.replace(/^\s*\S*/, "").length;

const MOVES = byKey([
  [left, ["\x1b[D", "\x1bOD"]],
  [right, ["\x1b[C", "\x1bOC"]],
  [wordLeft, ["\x1b[1;5D", "\x1bb"]],
  [wordRight, ["\x1b[1;5C", "\x1bf"]],
  [toStart, ["\x1b[H", "\x1bOH", "\x01"]],
  [toEnd, ["\x1b[F", "\x1bOF", "\x05"]],
]);
/** Backspace, Delete, both with Ctrl, and Ctrl+U. */
const ERASURES = byKey([
  [left, ["\x7f", "\b"]],
  [right, ["\x1b[3~"]],
  [wordLeft, ["\x17"]],
  [wordRight, ["\x1bd"]],
  [toStart, ["\x15"]],
]);

export class LineEditor {
  private line = EMPTY_LINE;
  private hasEnded = false;
  /** How many lines back in the history the line was taken from. */
  private age = 0;
  /** What was typed before the history was called up. */
  private draft = "";

  /** Adds to `history`, whose oldest line is first. */
  constructor(
    private readonly history: string[],
    private readonly host: LineEditorHost,
  ) {}

  /** `data` is one key, or pasted text. */
  type(data: string): void {
    for (const [key] of data.matchAll(KEY)) {
      if (key === CONTROL_C) {
        this.finishLine("^C");
        this.host.interrupt();
      } else if (!this.hasEnded) {
        this.press(key);
      }
    }
    this.host.showLine(this.line);
  }

  private press(key: string): void {
    if (/^[\r\n]/.test(key)) {
      this.host.send({ text: `${this.finishLine("\n")}\n` });
    } else if (key === CONTROL_D) {
      this.hasEnded = textOf(this.line) === "";
      this.host.send(this.hasEnded ? { end: true } : { text: this.finishLine("") });
    } else if (UP.includes(key)) {
      this.recall(this.age + 1);
    } else if (DOWN.includes(key)) {
      this.recall(this.age - 1);
    } else {
      this.line = edited(this.line, key);
    }
  }

  private finishLine(ending: string): string {
    const text = textOf(this.line);
    if (text !== "" && text !== this.history.at(-1)) {
      this.history.push(text);
    }
    this.line = EMPTY_LINE;
    this.age = 0;
    this.host.showLine(EMPTY_LINE);
    this.host.echo(text + ending);
    return text;
  }

  private recall(age: number): void {
    if (age < 0 || age > this.history.length) {
      return;
    }
    if (this.age === 0) {
      this.draft = textOf(this.line);
    }
    this.age = age;
    this.line = { before: this.history[this.history.length - age] ?? this.draft, after: "" };
  }
}

export function textOf({ before, after }: Line): string {
  return before + after;
}

function edited(line: Line, key: string): Line {
  const [text, cursor] = [textOf(line), line.before.length];
  const target = (MOVES.get(key) ?? ERASURES.get(key))?.(line);
  if (target === undefined) {
    return IGNORED.test(key) ? line : { before: line.before + key, after: line.after };
  }
  const other = ERASURES.has(key) ? cursor : target;
  return { before: text.slice(0, Math.min(target, other)), after: text.slice(Math.max(target, other)) };
}

function byKey(motions: [Motion, string[]][]): Map<string, Motion> {
  return new Map(motions.flatMap(([motion, keys]) => keys.map((key) => [key, motion] as const)));
}

/**
 * Draws the line that is being typed. It is written again from where it starts, which the terminal remembers, so only
 * the terminal has to know how wide a character is and where the line wraps.
 */

import { EMPTY_LINE, type Line, textOf } from "./lineEditor";

const SAVE_CURSOR = "\x1b7";
const RESTORE_CURSOR = "\x1b8";
const ERASE_BELOW = "\x1b[J";
const DOWN_OR_SCROLL = "\x1bD";
const UP = "\x1b[A";
const MOST_CELLS_OF_A_CHARACTER = 2;

export class LineView {
  size = { columns: 80, rows: 24 };
  private drawn = EMPTY_LINE;

  /** What to write, so that `line` takes the place of the last one. */
  draw(line: Line): string {
    const drawn = this.drawn;
    this.drawn = line;
    const rows = this.rowsBelow(line);
    if (line.after === drawn.after && line.before === drawn.before) {
      return "";
    }
    if (line.after + drawn.after === "" && line.before.startsWith(drawn.before) && rows === this.rowsBelow(drawn)) {
      return line.before.slice(drawn.before.length);
    }
    const erasure = textOf(drawn) === "" ? "" : RESTORE_CURSOR + ERASE_BELOW;
    // Scrolling can shift the saved place, so it is done first.
    const room = DOWN_OR_SCROLL.repeat(rows) + UP.repeat(rows);
    const toCursor = line.after === "" ? "" : RESTORE_CURSOR + line.before;
    return erasure + (textOf(line) === "" ? "" : room + SAVE_CURSOR + textOf(line) + toCursor);
  }

  /** How many rows the line may wrap into, wherever it starts. */
  private rowsBelow(line: Line): number {
    const { columns, rows } = this.size;
    return Math.min(Math.ceil((textOf(line).length * MOST_CELLS_OF_A_CHARACTER) / columns), Math.max(rows - 1, 1));
  }
}

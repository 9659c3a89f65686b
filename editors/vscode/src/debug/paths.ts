/** Finds variables, and paths such as `rows[i].name`, in a line of code. Knows nothing of VS Code. */

import { withoutComments, withoutText } from "../onlyCode";

export interface Piece {
  text: string;
  start: number;
  end: number;
}

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const FIRST_NAME = new RegExp(String.raw`(?<![\p{L}\p{N}_@]|[^.]\.\s*|^\.\s*|::)${NAME}(?:::${NAME})*`, "gu");
const FIELD = new RegExp(String.raw`^\.(?:${NAME}|\d+)`, "u");
const CALL = /^\s*(?:!?\(|\[=)/;
/** What makes an index more than a value: a call, a block, type arguments or an assignment. */
const NO_PLAIN_INDEX = /[(){}=!]/;

/** The lines of a file, with spaces in place of its comments, which may span lines. The functions below take one. */
export function linesWithoutComments(file: string): string[] {
  return withoutComments(file).split(/\r\n?|\n/);
}

/** The shortest path that takes in the character at `column`. It never holds a call. */
export function pathAt(line: string, column: number): Piece | undefined {
  const code = withoutText(line);
  const paths = [...code.matchAll(FIRST_NAME)].flatMap(({ 0: name, index: start }) => {
    const end = start <= column ? endsOfSteps(code, start + name.length).find((one) => one > column) : undefined;
    return end === undefined ? [] : [{ text: line.slice(start, end), start, end }];
  });
  // The last one is the innermost, as `i` is in `rows[i]`.
  const path = paths.at(-1);
  return path && !CALL.test(code.slice(path.end)) ? path : undefined;
}

/** The names that may be variables: not those of fields, nor those in strings. */
export function namesIn(line: string): string[] {
  return withoutText(line).match(FIRST_NAME) ?? [];
}

/** Where a path may end, from the end of its first name on. */
function endsOfSteps(code: string, end: number): number[] {
  const rest = code.slice(end);
  const length = FIELD.exec(rest)?.[0].length ?? lengthOfIndex(rest);
  return length ? [end, ...endsOfSteps(code, end + length)] : [end];
}

function lengthOfIndex(code: string): number | undefined {
  let depth = 0;
  for (let at = 0; code[0] === "[" && at < code.length && !NO_PLAIN_INDEX.test(code.charAt(at)); at++) {
    depth += Number(code[at] === "[") - Number(code[at] === "]");
    if (depth === 0) {
      return at + 1;
    }
  }
  return undefined;
}

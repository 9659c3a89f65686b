/** Finds the parts of an inserted `=]` that typing has left over. Knows nothing of VS Code. */

import { withoutComments, withoutText } from "../onlyCode";

export interface Stretch {
  start: number;
  end: number;
}

/** One cursor's part of an edit, with offsets into the text before it. */
export interface Change {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** Whether a change could leave anything over. It spares most keys a look at the text. */
export function isOfInterest({ rangeLength, text }: Change): boolean {
  return text === "" ? rangeLength === 1 : text === "]" && rangeLength === 0;
}

/** `known` were left over before `changes`, and `text` is their result. */
export function leftoversAfter(text: string, changes: readonly Change[], known: Stretch[]): Stretch[] {
  const moved = (offset: number) =>
    changes
      .filter((change) => change.rangeOffset + change.rangeLength <= offset)
      .reduce((sum, change) => sum + change.text.length - change.rangeLength, offset);
  const leftovers = known
    .filter(
      ({ start, end }) => !changes.some((one) => one.rangeOffset < end && start < one.rangeOffset + one.rangeLength),
    )
    .map(({ start, end }) => ({ start: moved(start), end: moved(start) + end - start }));

  let code: string | undefined;
  for (const change of changes.filter(isOfInterest)) {
    const cursor = moved(change.rangeOffset + change.rangeLength);
    if (!text.startsWith("=]", cursor)) {
      continue;
    }
    code ??= withoutText(withoutComments(text));
    const found = change.text === "" ? afterBackspace(code, cursor, leftovers) : afterCloser(code, cursor, leftovers);
    if (found !== undefined) {
      leftovers.push(found);
    }
  }
  return leftovers;
}

/** Backspace makes `[=]` of `[==]`. A second one may take the `[` before that is mended. */
function afterBackspace(code: string, cursor: number, leftovers: Stretch[]): Stretch | undefined {
  const earlier = leftovers.find(({ start }) => start === cursor);
  if (earlier !== undefined) {
    return earlier.end === cursor + 1 && code[cursor - 1] !== "[" ? { start: cursor + 1, end: cursor + 2 } : undefined;
  }
  return code[cursor - 1] === "[" ? { start: cursor, end: cursor + 1 } : undefined;
}

/** A typed `=]` stands in for the one after it, if the line has one too many. */
function afterCloser(code: string, cursor: number, leftovers: Stretch[]): Stretch | undefined {
  const lineStart = code.lastIndexOf("\n", cursor) + 1;
  const line = code.slice(lineStart).split("\n", 1)[0] ?? "";
  const isKept = (offset: number) => !leftovers.some(({ start }) => start === offset);
  const closers = [...line.matchAll(/=\]/g)].map(({ index }) => lineStart + index).filter(isKept);
  const next = closers.find((offset) => offset >= cursor && /^(=\])*$/.test(code.slice(cursor, offset)));
  const hasTooMany = closers.length > (line.match(/\[=/g)?.length ?? 0);
  return closers.includes(cursor - 2) && hasTooMany && next !== undefined ? { start: next, end: next + 2 } : undefined;
}

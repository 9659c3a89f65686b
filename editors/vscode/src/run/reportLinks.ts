/** Finds what can be followed in one line of a fault's report or of a compile error. Knows nothing of VS Code. */

export interface Place {
  /** A path, relative to the folder of the file that was run, or an untitled buffer's URI. */
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
}

export interface ReportLink {
  startIndex: number;
  length: number;
  /** A place, or a code that has an explanation. */
  target: Place | string;
}

const PLACE = String.raw`(?<place>(?<file>.+?):(?<line>\d+):(?<column>\d+))`;
const PLACE_PATTERNS = [
  String.raw`^${PLACE}: runtime error\[`,
  String.raw`^  in .*?, called at ${PLACE}\s*$`,
  String.raw`^ *--> ${PLACE}\s*$`,
].map((source) => new RegExp(source, "d"));
const CODE = /(?<=(?:^|runtime )error\[)[a-z0-9-]+(?=\]: )/;

export function reportLinks(text: string): ReportLink[] {
  const links: ReportLink[] = [];
  const match = PLACE_PATTERNS.map((pattern) => pattern.exec(text)).find((found) => found !== null);
  const [start, end] = match?.indices?.groups?.place ?? [];
  if (match?.groups?.file !== undefined && start !== undefined && end !== undefined) {
    const { file, line, column } = match.groups;
    links.push({
      startIndex: start,
      length: end - start,
      target: { file, line: Number(line), column: Number(column) },
    });
  }
  const code = CODE.exec(text);
  if (code !== null) {
    links.push({ startIndex: code.index, length: code[0].length, target: code[0] });
  }
  return links;
}

/** Cuts a typed line into a program's arguments, alike on every system. Knows nothing of VS Code. */

/** An apostrophe or a Chinese quotation mark is ordinary text, except at the start of an argument. */
const ARGUMENT = /(?=\S)(?:'(?<single>[^']*)'|[“”](?<chinese>[^“”]*)[“”]|(?!['“”]))(?<rest>(?:"[^"]*"|[^\s"])*)/y;
const DOUBLE_QUOTED = /"((?:[^"]|"")*)"/g;

/** A backslash is never an escape, since Windows paths are full of them. Undefined if a quote is not closed. */
export function splitArguments(line: string): string[] | undefined {
  const found: string[] = [];
  for (let unread = line.trim(); unread !== ""; unread = unread.slice(ARGUMENT.lastIndex).trimStart()) {
    ARGUMENT.lastIndex = 0;
    const match = ARGUMENT.exec(unread);
    if (!match?.[0]) {
      return undefined;
    }
    const { single, chinese, rest = "" } = match.groups ?? {};
    const unquoted = rest.replace(DOUBLE_QUOTED, (_, inside: string) => inside.replaceAll('""', '"'));
    found.push((single ?? chinese ?? "") + unquoted);
  }
  return found;
}

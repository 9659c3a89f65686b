/** Puts spaces in place of what is not code, so that offsets stay as they are. Knows nothing of VS Code. */

const QUOTED = String.raw`"(?:[^"\\\r\n]|\\.)*"?|'(?:[^'\\\r\n]|\\.)*'`;
const COMMENT_OR_TEXT = new RegExp(String.raw`(##[^]*?(?:##|$)|#[^\r\n]*)|${QUOTED}`, "gu");
const TEXT = new RegExp(String.raw`(?:\bf)?(?:${QUOTED})`, "gu");

export function withoutComments(file: string): string {
  return file.replace(COMMENT_OR_TEXT, (found, comment?: string) => comment?.replace(/[^\r\n]+/g, blank) ?? found);
}

/** For code without comments. The holes of a formatted string stay, with their braces. */
export function withoutText(code: string): string {
  return code.replace(TEXT, (found) =>
    found.startsWith('f"')
      ? found.replace(/\{\{|\\u\{\w*\}|(\{[^{}:]*[:}])|[^]/g, (part, hole?: string) => hole ?? blank(part))
      : blank(found),
  );
}

function blank(text: string): string {
  return " ".repeat(text.length);
}

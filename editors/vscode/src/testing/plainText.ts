/** Users' text, in forms that the Testing views show as it is. Knows nothing of VS Code. */

const CONTROL_PICTURES = 0x2400;
const WORD_JOINER = "\u2060";

/** Text with lines and tabs. Any other control character becomes visible, since messages too obey terminal escapes. */
export function asText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/(?![\n\t])\p{Cc}/gu, pictureOf);
}

/** One line. A label turns `$(name)` into an icon; an invisible character prevents that, and a `\` would show in hovers. */
export function asLabel(text: string): string {
  return text.replace(/\p{Cc}/gu, pictureOf).replaceAll("$(", `$${WORD_JOINER}(`);
}

/** Whole lines for a terminal. */
export function asTerminalLines(text: string): string {
  const lines = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  return asText(lines).replaceAll("\n", "\r\n");
}

function pictureOf(control: string): string {
  return control < " " ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : "\ufffd";
}

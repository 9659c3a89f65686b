/** Colours Xero in rendered Markdown, such as an explanation. The preview has a highlighter of its own, which lacks it. */

import * as oniguruma from "vscode-oniguruma";
import wasm from "vscode-oniguruma/release/onig.wasm";
import * as textmate from "vscode-textmate";
import XERO from "../syntaxes/xero.json";

/** As much of markdown-it as is used here. */
export interface Renderer {
  options: { highlight?: (code: string, language: string, ...rest: unknown[]) => string };
  utils: { escapeHtml(text: string): string };
}

/** The classes that the preview's style sheet colours, by the start of a scope. */
const CLASSES = Object.entries({
  comment: "hljs-comment",
  string: "hljs-string",
  "constant.character": "hljs-string",
  "constant.numeric": "hljs-number",
  "constant.language": "hljs-literal",
  "keyword.control": "hljs-keyword",
  storage: "hljs-keyword",
  "support.type": "hljs-type",
  "entity.name.type": "hljs-type",
});

export async function markdownPlugin(): Promise<(renderer: Renderer) => Renderer> {
  const registry = new textmate.Registry({
    onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
    loadGrammar: async () => null,
  });
  const grammar = await registry.addGrammar(XERO as unknown as textmate.IRawGrammar);
  return (renderer) => {
    const { highlight } = renderer.options;
    renderer.options.highlight = (code, language, ...rest) =>
      language === "xero" ? coloured(code, grammar, renderer) : (highlight?.(code, language, ...rest) ?? "");
    return renderer;
  };
}

function coloured(code: string, grammar: textmate.IGrammar, { utils }: Renderer): string {
  let state = textmate.INITIAL;
  const lines = code.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => {
      const text = utils.escapeHtml(line.slice(startIndex, endIndex));
      const name = CLASSES.find(([start]) => scopes.at(-1)?.startsWith(start))?.[1];
      return name === undefined ? text : `<span class="${name}">${text}</span>`;
    });
  });
  return lines.map((pieces) => pieces.join("")).join("\n");
}

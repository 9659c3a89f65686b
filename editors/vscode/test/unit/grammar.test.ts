/** Each sample in `test/grammar` has a snapshot beside it. `UPDATE_SNAPSHOTS=1 npm test` writes them anew. */

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import * as oniguruma from "vscode-oniguruma";
import * as textmate from "vscode-textmate";

const MARKDOWN = "text.html.markdown";
const SAMPLES = {
  "language.xe": "source.xero",
  "declarations.xe": "source.xero",
  "expressions.xe": "source.xero",
  "additions.xe": "source.xero",
  "fences.md": MARKDOWN,
  "listing.ll": "source.xero-llvm",
  "listing.s": "source.xero-assembly",
};

const contributed: { scopeName: string; path: string; injectTo?: string[] }[] = JSON.parse(
  fs.readFileSync("package.json", "utf8"),
).contributes.grammars;

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync("node_modules/vscode-oniguruma/release/onig.wasm")).then(() => oniguruma),
  getInjections: (scope) => contributed.filter((each) => each.injectTo?.includes(scope)).map((each) => each.scopeName),
  async loadGrammar(scope) {
    const file = contributed.find((each) => each.scopeName === scope)?.path;
    // Markdown's own grammar is VS Code's, so here it is empty, and only what is injected shows.
    return file === undefined ? { scopeName: scope, patterns: [] } : JSON.parse(fs.readFileSync(file, "utf8"));
  },
});

for (const [sample, scope] of Object.entries(SAMPLES)) {
  void test(`${sample} is coloured as its snapshot says`, async () => {
    const grammar = await registry.loadGrammar(scope);
    assert.ok(grammar);
    const snapshot = `test/grammar/${sample}.snap`;
    const actual = annotated(fs.readFileSync(`test/grammar/${sample}`, "utf8"), grammar);
    if (process.env.UPDATE_SNAPSHOTS) {
      fs.writeFileSync(snapshot, actual);
    }
    assert.equal(actual, fs.readFileSync(snapshot, "utf8"));
  });
}

/** Each line, then its tokens with their innermost scopes. */
function annotated(text: string, grammar: textmate.IGrammar): string {
  const rows: string[] = [];
  let state = textmate.INITIAL;
  for (const line of text.trimEnd().split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    rows.push(`> ${line}`.trimEnd());
    for (const { startIndex, endIndex, scopes } of tokens) {
      const token = line.slice(startIndex, endIndex).trim();
      if (token !== "" && scopes.length > 1) {
        rows.push(`      ${token.padEnd(20)} ${scopes.at(-1)}`);
      }
    }
  }
  return `${rows.join("\n")}\n`;
}

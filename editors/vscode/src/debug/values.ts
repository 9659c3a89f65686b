/** Values in the editor: beside the code, and under the pointer. */

import * as vscode from "vscode";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { activeSession } from "./configuration";
import { linesWithoutComments, namesIn, pathAt } from "./paths";

const LONGEST_VALUE = 50;
const VALUE_KINDS = new Set([vscode.SymbolKind.Variable, vscode.SymbolKind.Constant]);

export function registerValues(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerEvaluatableExpressionProvider("xero", { provideEvaluatableExpression }),
    vscode.languages.registerInlineValuesProvider("xero", { provideInlineValues }),
  );
}

function provideEvaluatableExpression(
  document: vscode.TextDocument,
  { line, character }: vscode.Position,
): vscode.EvaluatableExpression | undefined {
  const path = pathAt(linesWithoutComments(document.getText())[line] ?? "", character);
  return path && new vscode.EvaluatableExpression(new vscode.Range(line, path.start, line, path.end), path.text);
}

/** Each variable is shown once, on the nearest line that names it, from the stop upwards. */
async function provideInlineValues(
  document: vscode.TextDocument,
  _visible: vscode.Range,
  { frameId, stoppedLocation }: vscode.InlineValueContext,
): Promise<vscode.InlineValue[]> {
  const [values, declarations] = await Promise.all([valuesIn(frameId), declarationsIn(document)]);
  const ownerOf = (line: number) => declarations.find(({ start, end }) => start.line <= line && line <= end.line);
  const stop = document.validatePosition(stoppedLocation.start).line;
  const owner = ownerOf(stop);
  const lines = linesWithoutComments(document.getText());
  const shown: vscode.InlineValue[] = [];
  for (let line = stop; line >= (owner?.start.line ?? 0) && values.size > 0; line--) {
    const text = lines[line] ?? "";
    // In another function, the same name is another variable.
    const names = ownerOf(line) === owner ? [...new Set(namesIn(text))].filter((name) => values.has(name)) : [];
    if (names.length > 0) {
      // The shortest first, since the line's end may be out of sight.
      const texts = names.map((name) => `${name} = ${values.get(name)}`).toSorted((a, b) => a.length - b.length);
      shown.push(new vscode.InlineValueText(document.lineAt(line).range, texts.join(", ")));
      names.forEach((name) => values.delete(name));
    }
  }
  return shown;
}

/** By name. It is empty if the program has moved on meanwhile. */
async function valuesIn(frameId: number): Promise<Map<string, string>> {
  const session = activeSession();
  try {
    const scopes: DebugProtocol.Scope[] = (await session?.customRequest("scopes", { frameId }))?.scopes ?? [];
    const answers: DebugProtocol.VariablesResponse["body"][] = await Promise.all(
      scopes.map(({ variablesReference }) => session?.customRequest("variables", { variablesReference })),
    );
    // A local hides a global, so it comes last.
    const variables = answers.toReversed().flatMap((answer) => answer.variables);
    return new Map(variables.map(({ name, value }) => [name, shortened(value)]));
  } catch {
    return new Map();
  }
}

/** The file's functions, tests and types, with a method before its type. */
async function declarationsIn({ uri }: vscode.TextDocument): Promise<vscode.Range[]> {
  const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    "vscode.executeDocumentSymbolProvider",
    uri,
  );
  return (symbols ?? [])
    .flatMap((symbol) => symbol.children.concat(symbol))
    .filter(({ kind }) => !VALUE_KINDS.has(kind))
    .map(({ range }) => range);
}

function shortened(value: string): string {
  const characters = Array.from(value);
  return characters.length > LONGEST_VALUE ? `${characters.slice(0, LONGEST_VALUE).join("")}…` : value;
}

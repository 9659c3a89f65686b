/**
 * Keeps the Stop lens in step with a run. The server asks for new lenses when a run starts or ends, but VS Code forgets
 * that if the editor loses the focus just then, as it does to the pane. So this asks again until they are right.
 */

import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { CodeLensRequest, type LanguageClient } from "vscode-languageclient/node";
import { editorsOf } from "../documents";

/** They grow, because each request starts VS Code's own wait anew. */
const PAUSES_MS = [400, 800, 1600, 3200];

/** Leaves out each test's Stop lens, which would linger in the same way. The Testing views have their own buttons. */
export function withoutStopsOfTests(lenses: vscode.CodeLens[]): vscode.CodeLens[] {
  const tests = lenses.filter((lens) => lens.command?.command === "xero.test");
  return lenses.filter(
    ({ command, range }) => command?.command !== "xero.stop" || !tests.some((test) => test.range.isEqual(range)),
  );
}

export class StopLenses {
  /** By URI, what each document's lenses do not show yet. */
  private readonly awaited = new Map<string, { isRunning: boolean }>();

  constructor(private readonly client: () => LanguageClient | undefined) {}

  expect(file: vscode.Uri, isRunning: boolean): void {
    const state = { isRunning };
    this.awaited.set(file.toString(), state);
    void this.insist(file, state, PAUSES_MS);
  }

  /** Takes the lenses that VS Code is about to show. */
  notice({ uri }: vscode.TextDocument, lenses: vscode.CodeLens[]): void {
    const hasStop = lenses.some((lens) => lens.command?.command === "xero.stop");
    if (this.awaited.get(uri.toString())?.isRunning === hasStop) {
      this.awaited.delete(uri.toString());
    }
  }

  private async insist(file: vscode.Uri, state: object, [pause, ...later]: number[]): Promise<void> {
    await delay(pause);
    const document = editorsOf(file)[0]?.document;
    if (document !== undefined && this.awaited.get(file.toString()) === state) {
      this.client()?.getFeature(CodeLensRequest.method).getProvider(document)?.onDidChangeCodeLensEmitter.fire();
      if (later.length > 0) {
        await this.insist(file, state, later);
      }
    }
  }
}

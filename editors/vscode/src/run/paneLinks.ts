/** Makes the positions and codes in a run's pane clickable. */

import * as path from "node:path";
import * as vscode from "vscode";
import { editorsOf } from "../documents";
import { SHOW_EXPLANATION } from "../explanations";
import { type Place, type ReportLink, reportLinks } from "./reportLinks";
import type { Runs } from "./runs";

type PaneLink = vscode.TerminalLink & ReportLink & { ranFile: vscode.Uri };

export class PaneLinks implements vscode.TerminalLinkProvider<PaneLink> {
  constructor(private readonly runs: Runs) {}

  provideTerminalLinks({ terminal, line }: vscode.TerminalLinkContext): PaneLink[] {
    const pane = this.runs.paneOf(terminal);
    if (pane === undefined) {
      return [];
    }
    return reportLinks(line).map((link) => {
      const tooltip = typeof link.target === "string" ? "Explain this error" : "Go to this place";
      return Object.assign(link, { tooltip, ranFile: pane.file });
    });
  }

  async handleTerminalLink({ target, ranFile }: PaneLink): Promise<void> {
    if (typeof target === "string") {
      await vscode.commands.executeCommand(SHOW_EXPLANATION, target);
      return;
    }
    const document = await vscode.workspace.openTextDocument(fileOf(target, ranFile));
    const position = positionOf(target, document);
    await vscode.window.showTextDocument(document, {
      selection: new vscode.Range(position, position),
      viewColumn: editorsOf(document.uri)[0]?.viewColumn,
    });
  }
}

function fileOf({ file }: Place, ranFile: vscode.Uri): vscode.Uri {
  return file === ranFile.toString() ? ranFile : vscode.Uri.file(path.resolve(path.dirname(ranFile.fsPath), file));
}

function positionOf({ line, column }: Place, document: vscode.TextDocument): vscode.Position {
  const { text, lineNumber } = document.lineAt(document.validatePosition(new vscode.Position(line - 1, 0)));
  const before = Array.from(text).slice(0, column - 1);
  return new vscode.Position(lineNumber, before.join("").length);
}

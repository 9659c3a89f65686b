/** Makes the positions and codes in a run's pane clickable. */

import * as vscode from "vscode";
import { editorsOf } from "../documents";
import { SHOW_EXPLANATION } from "../explanations";
import type { Place } from "../server/protocol";
import { type ReportLink, reportLinks } from "./reportLinks";
import type { Runs } from "./runs";

type PaneLink = vscode.TerminalLink & ReportLink;

export class PaneLinks implements vscode.TerminalLinkProvider<PaneLink> {
  constructor(private readonly runs: Runs) {}

  provideTerminalLinks({ terminal, line }: vscode.TerminalLinkContext): PaneLink[] {
    const result = this.runs.paneOf(terminal)?.result;
    if (result === undefined) {
      return [];
    }
    return reportLinks(line, result).map((link) => {
      const tooltip = typeof link.target === "string" ? "Explain this error" : "Go to this place";
      return Object.assign(link, { tooltip });
    });
  }

  async handleTerminalLink({ target }: PaneLink): Promise<void> {
    if (typeof target === "string") {
      await vscode.commands.executeCommand(SHOW_EXPLANATION, target);
      return;
    }
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(target.uri));
    const position = positionOf(target, document);
    await vscode.window.showTextDocument(document, {
      selection: new vscode.Range(position, position),
      viewColumn: editorsOf(document.uri)[0]?.viewColumn,
    });
  }
}

function positionOf({ line, column }: Place, document: vscode.TextDocument): vscode.Position {
  const { text, lineNumber } = document.lineAt(document.validatePosition(new vscode.Position(line - 1, 0)));
  const before = Array.from(text).slice(0, column - 1);
  return new vscode.Position(lineNumber, before.join("").length);
}

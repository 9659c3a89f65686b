/** Makes the positions and codes in a run's pane clickable. */

import * as vscode from "vscode";
import { editorsOf, locationOf } from "../documents";
import { SHOW_EXPLANATION } from "../explanations";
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
    await vscode.window.showTextDocument(document, {
      selection: document.validateRange(locationOf(target).range),
      viewColumn: editorsOf(document.uri)[0]?.viewColumn,
    });
  }
}

/** What is drawn over listings and their sources: the lines that match the cursor, and a warning when out of date. */

import * as vscode from "vscode";
import { editorsOf } from "../documents";
import type { Listing } from "./listing";

export class Marks implements vscode.Disposable {
  private readonly linked = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("xero.linkedLineBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  private readonly dimmed = vscode.window.createTextEditorDecorationType({ opacity: "0.45" });

  /** Marks what matches the selection of `leader`. With `reveal`, the other editors scroll to their marks. */
  link(listings: Listing[], leader: vscode.TextEditor | undefined, reveal: boolean): void {
    const marked = leader === undefined ? new Map<vscode.TextEditor, number[]>() : linesMatching(leader, listings);
    for (const editor of vscode.window.visibleTextEditors) {
      const ranges = (marked.get(editor) ?? []).map((line) => new vscode.Range(line, 0, line, 0));
      editor.setDecorations(this.linked, ranges);
      const isInSight = ranges.some((range) => editor.visibleRanges.some((visible) => visible.contains(range)));
      if (reveal && editor !== leader && ranges[0] !== undefined && !isInSight) {
        editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenter);
      }
    }
  }

  dimIfOutOfDate({ uri, obstacle }: Listing): void {
    for (const editor of editorsOf(uri)) {
      const range = new vscode.Range(0, 0, editor.document.lineCount, 0);
      const hoverMessage = new vscode.MarkdownString().appendText(`Out of date: ${obstacle}`);
      editor.setDecorations(this.dimmed, obstacle === undefined ? [] : [{ range, hoverMessage }]);
    }
  }

  dispose(): void {
    this.linked.dispose();
    this.dimmed.dispose();
  }
}

function linesMatching(leader: vscode.TextEditor, listings: Listing[]): Map<vscode.TextEditor, number[]> {
  const { start, end } = leader.selection;
  const marked = new Map<vscode.TextEditor, number[]>();
  for (const { source, uri, lineMap } of listings) {
    const [sources, views] = [editorsOf(source), editorsOf(uri)];
    if (lineMap === undefined || views.length === 0 || ![...sources, ...views].includes(leader)) {
      continue;
    }
    const match = views.includes(leader)
      ? lineMap.matchListing(start.line, end.line)
      : lineMap.matchSource(start.line, end.line);
    views.forEach((editor) => marked.set(editor, match.listing));
    sources.forEach((editor) => marked.set(editor, [...new Set([...(marked.get(editor) ?? []), ...match.source])]));
  }
  return marked;
}

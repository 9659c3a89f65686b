/** Line counts, as VS Code's coverage. */

import * as vscode from "vscode";
import type { FileCounts } from "../server/protocol";
import { idOf } from "./tree";

const details = new WeakMap<vscode.FileCoverage, vscode.StatementCoverage[]>();

/** A file may be listed several times, by tests that ran apart; its counts are summed. One with only tests is left out. */
export function addCoverage(run: vscode.TestRun, counted: FileCounts[]): void {
  const files = new Map<string, Map<number, number>>();
  for (const { uri, lines } of counted.filter((file) => file.lines.length > 0)) {
    const sums = files.get(idOf(uri)) ?? new Map<number, number>();
    lines.forEach(([line, count]) => sums.set(line, (sums.get(line) ?? 0) + count));
    files.set(idOf(uri), sums);
  }
  for (const [id, sums] of files) {
    const statements = [...sums].map(
      ([line, count]) => new vscode.StatementCoverage(count, new vscode.Position(line - 1, 0)),
    );
    const coverage = vscode.FileCoverage.fromDetails(vscode.Uri.parse(id), statements);
    details.set(coverage, statements);
    run.addCoverage(coverage);
  }
}

export async function loadDetailedCoverage(
  _run: vscode.TestRun,
  coverage: vscode.FileCoverage,
): Promise<vscode.FileCoverageDetail[]> {
  return details.get(coverage) ?? [];
}

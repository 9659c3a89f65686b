/** Shows what the server says of tests, in one run of the Testing views. */

import * as vscode from "vscode";
import { locationOf } from "../documents";
import type { Place, TestFault, TestName, TestRecord } from "../server/protocol";
import { asLabel, asTerminalLines, asText } from "./plainText";
import type { Test, TestTree } from "./tree";

const PASSED = "\x1b[32mpassed\x1b[0m";
const FAILED = "\x1b[31mFAILED\x1b[0m";

export class Results {
  /** The tests that have no result yet. Where the server chooses the tests, they join as they start. */
  private readonly waiting: Set<vscode.TestItem>;
  private readonly reasons = new Set<string>();
  private readonly totals = { passed: 0, failed: 0, errored: 0 };

  constructor(
    readonly run: vscode.TestRun,
    private readonly tree: TestTree,
    tests: Test[],
  ) {
    this.waiting = new Set(tests.map(({ item }) => item));
    this.waiting.forEach((item) => run.enqueued(item));
  }

  start({ uri, name }: TestName): void {
    const item = this.tree.find(uri, name);
    if (item) {
      this.waiting.add(item);
      this.run.started(item);
    }
  }

  /** A record comes twice, as its test ends and with all the others. The first counts. */
  finish({ uri, module, name, seconds, output, fault }: TestRecord): void {
    const item = this.tree.find(uri, name);
    const report = fault ? asTerminalLines(`${describe(fault)}\n\n`) : "";
    this.conclude(
      item,
      `${module}::${name}`,
      asTerminalLines(output) + report,
      fault && messageOf(fault),
      seconds * 1000,
    );
  }

  /** Under the debugger a test has no duration, and the report of its fault is part of its output. */
  finishDebugged({ item, name }: Test, output: string, fault?: { text: string; location?: vscode.Location }): void {
    const message = fault && Object.assign(new vscode.TestMessage(asText(fault.text)), { location: fault.location });
    this.conclude(item, name, asTerminalLines(output), message ?? null);
  }

  /** Marks tests that could not run, as with errors in the source. */
  giveUp(tests: Test[], reason: string): void {
    // The files of one program all give the same reason.
    if (!this.reasons.has(reason)) {
      this.reasons.add(reason);
      this.run.appendOutput(asTerminalLines(reason));
    }
    for (const { item } of tests) {
      if (this.waiting.delete(item)) {
        this.totals.errored++;
        this.run.errored(item, new vscode.TestMessage(asText(reason)));
      }
    }
  }

  end(): void {
    const { passed, failed, errored } = this.totals;
    const notRun = errored + this.waiting.size;
    this.waiting.forEach((item) => this.run.skipped(item));
    this.run.appendOutput(asTerminalLines(`${passed} passed, ${failed} failed${notRun ? `, ${notRun} not run` : ""}`));
    this.run.end();
  }

  private conclude(
    item: vscode.TestItem | undefined,
    name: string,
    lines: string,
    failure: vscode.TestMessage | null,
    milliseconds?: number,
  ): void {
    if (!item || !this.waiting.delete(item)) {
      return;
    }
    this.run.appendOutput(`${failure ? FAILED : PASSED} ${asTerminalLines(asLabel(name))}${lines}`, undefined, item);
    if (failure) {
      this.totals.failed++;
      this.run.failed(item, failure, milliseconds);
    } else {
      this.totals.passed++;
      this.run.passed(item, milliseconds);
    }
  }
}

function describe(fault: TestFault): string {
  const calls = fault.calls.map((call) => `  in \`${call.function}\`${call.file ? `, called at ${spell(call)}` : ""}`);
  const borrow = fault.borrow ? [`  the borrow began at ${spell(fault.borrow)}`] : [];
  return [`${spell(fault)}: [${fault.code}] ${fault.message}`, ...borrow, ...calls].join("\n");
}

function spell({ file, line, column }: Partial<Place>): string {
  return `${file}:${line}:${column}`;
}

/** The message is a string, which VS Code does not take for Markdown. */
function messageOf(fault: TestFault): vscode.TestMessage {
  const { left, operator, right } = fault;
  const text = asText(fault.message);
  // As in `assert(found == wanted)`. Sides that look the same, such as NaN, have no difference to show.
  const hasDifference = operator === "==" && left !== undefined && right !== undefined && left !== right;
  const message = hasDifference
    ? vscode.TestMessage.diff(text, asText(right), asText(left))
    : new vscode.TestMessage(text);
  message.location = locationOf(fault);
  return message;
}

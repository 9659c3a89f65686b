/** What xero-lsp adds to LSP. `docs/language-server.md` describes it. */

import {
  NotificationType,
  NotificationType0,
  type Range,
  RequestType,
  type StaticFeature,
} from "vscode-languageclient/node";

export interface RunArguments {
  uri: string;
  runId?: string;
  args?: string[];
}

export interface Place {
  /** The file as the report in the run's output spells it. */
  file: string;
  uri: string;
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
}

export interface RunResult {
  exitCode: number | null;
  fault?: Partial<Place> & { code: string; borrow?: Place; calls: Partial<Place>[] };
  errors?: (Place & { code: string; notes: Place[] })[];
}

export interface EmitArguments {
  uri: string;
  optimize: boolean;
  format: "llvm" | "asm";
}

export interface Emitted {
  text: string;
  lines: (number | null)[];
}

export interface TestName {
  uri: string;
  name: string;
}

export interface ListedTest extends TestName {
  range: Range;
}

export interface TestArguments extends Partial<TestName> {
  /** Widens `uri` to its project or package. */
  scope?: "project";
  /** Takes the place of `uri` and `name`. */
  tests?: TestName[];
  runId?: string;
}

export interface TestFault extends Place {
  code: string;
  message: string;
  /** For a change of something borrowed, where the borrow began. */
  borrow?: Place;
  /** Innermost first, each with the place where it was called. */
  calls: (Partial<Place> & { function: string })[];
  /** The operands and the operator of a failed comparison. */
  left?: string;
  operator?: string;
  right?: string;
}

export interface TestRecord extends TestName {
  module: string;
  seconds: number;
  output: string;
  fault: TestFault | null;
}

export interface FileCounts {
  uri: string;
  /** Lines are from 1. */
  lines: [line: number, count: number][];
}

export type RunCommand = "xero.run" | "xero.runWithLineCounts";
export type TestCommand = "xero.test" | "xero.coverage";

export interface Commands {
  "xero.run": { argument: RunArguments; result: RunResult };
  "xero.runWithLineCounts": { argument: RunArguments; result: RunResult };
  "xero.test": { argument: TestArguments; result: TestRecord[] };
  "xero.coverage": { argument: TestArguments; result: { tests: TestRecord[]; coverage: FileCounts[] } };
  "xero.stop": { argument: RunArguments; result: null };
  "xero.emitIr": { argument: EmitArguments; result: Emitted };
  "xero.explain": { argument: { code: string }; result: { markdown: string } | null };
  "xero.optimizerNotes": { argument: { uri: string }; result: unknown[] };
}

export type Stream = "stdout" | "stderr";

export interface Input {
  text?: string;
  end?: boolean;
}

export const FILES_CHANGED = new NotificationType0("xero/filesChanged");
export const RUN_OUTPUT = new RequestType<{ runId: string; stream: Stream; text: string }, null, void>(
  "xero/runOutput",
);
export const RUN_INPUT = new NotificationType<{ runId: string } & Input>("xero/runInput");
export const TESTS = new RequestType<{ uri?: string }, ListedTest[], void>("xero/tests");
export const TEST_PROGRESS = new NotificationType<{ runId: string; started?: TestName; finished?: TestRecord }>(
  "xero/testProgress",
);

export const EXTRA_CAPABILITIES: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      ...capabilities.experimental,
      xeroFilesChanged: true,
      xeroLiveRun: true,
      xeroStartRename: true,
    };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

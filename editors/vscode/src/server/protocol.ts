/** What xero-lsp adds to LSP. `docs/language-server.md` describes it. */

import { NotificationType, NotificationType0, RequestType, type StaticFeature } from "vscode-languageclient/node";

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
  fault?: Partial<Place> & { code: string; calls: Partial<Place>[] };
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

export interface Commands {
  "xero.run": { argument: RunArguments; result: RunResult };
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

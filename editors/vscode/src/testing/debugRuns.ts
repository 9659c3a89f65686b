/** Runs tests under the debugger, each in a session of its own, and reads their results off the sessions' messages. */

import { randomUUID } from "node:crypto";
import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { configurationFor, TYPE, uriOf } from "../debug/configuration";
import type { Results } from "./results";
import type { Test } from "./tree";

/** What is known of a test's latest run in its session. */
interface Outcome {
  output: string;
  fault?: { text: string; location?: vscode.Location };
  exitCode?: number;
  /** Why it did not start. */
  refusal?: string;
}

/** A session that the user ends early ends the whole run. */
export async function debugTests(
  [test, ...later]: Test[],
  results: Results,
  token: vscode.CancellationToken,
): Promise<void> {
  if (test === undefined || token.isCancellationRequested) {
    return;
  }
  results.start(test);
  const { output, fault, exitCode, refusal } = await debugTest(test, results.run, token);
  if (refusal !== undefined) {
    results.giveUp([test], refusal);
  } else if (exitCode === 0) {
    results.finishDebugged(test, output);
  } else if (fault !== undefined || exitCode !== undefined) {
    results.finishDebugged(test, output, fault ?? { text: `the test exited with status ${exitCode}` });
  }
  if (exitCode !== undefined) {
    await debugTests(later, results, token);
  }
}

async function debugTest(
  { uri, name }: Test,
  testRun: vscode.TestRun,
  token: vscode.CancellationToken,
): Promise<Outcome> {
  const runId = randomUUID();
  let outcome: Outcome = { output: "" };
  const subscriptions: vscode.Disposable[] = [];
  const ended = new Promise<void>((resolve) => {
    vscode.debug.onDidTerminateDebugSession(
      (one) => one.configuration.runId === runId && resolve(),
      null,
      subscriptions,
    );
  });
  const follow = (session: vscode.DebugSession): vscode.DebugAdapterTracker => {
    token.onCancellationRequested(() => vscode.debug.stopDebugging(session), null, subscriptions);
    return {
      onWillReceiveMessage: ({ command }) => (outcome = command === "restart" ? { output: "" } : outcome),
      onDidSendMessage: (message) => note(message, outcome),
    };
  };
  subscriptions.push(
    vscode.debug.registerDebugAdapterTrackerFactory(TYPE, {
      createDebugAdapterTracker: (session) => (session.configuration.runId === runId ? follow(session) : undefined),
    }),
  );
  try {
    const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(uri));
    if (await vscode.debug.startDebugging(folder, { ...configurationFor({ uri, test: name }), runId }, { testRun })) {
      await ended;
    }
    return outcome;
  } finally {
    vscode.Disposable.from(...subscriptions).dispose();
  }
}

function note(message: DebugProtocol.Event & DebugProtocol.Response, outcome: Outcome): void {
  const { event, command, body } = message;
  if (event === "output" && body.category !== "console") {
    outcome.output += body.output;
  } else if (event === "stopped" && body.reason === "exception") {
    outcome.fault = { text: body.text };
  } else if (event === "exited") {
    outcome.exitCode = body.exitCode;
  } else if (command === "launch" && !message.success) {
    outcome.refusal = message.message;
  } else if (command === "stackTrace" && outcome.fault && message.success) {
    // The first stack that VS Code asks for after a fault starts at its place.
    outcome.fault.location ??= locationOf(body.stackFrames[0]);
  }
}

function locationOf(frame: DebugProtocol.StackFrame | undefined): vscode.Location | undefined {
  return frame?.source?.path
    ? new vscode.Location(uriOf(frame.source.path), new vscode.Position(frame.line - 1, frame.column - 1))
    : undefined;
}

/** Has the server run tests, with or without coverage. */

import { randomUUID } from "node:crypto";
import type * as vscode from "vscode";
import { type LanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { reasonOf } from "../messages";
import { type FileCounts, TEST_PROGRESS, type TestArguments, type TestCommand } from "../server/protocol";
import type { Server } from "../server/server";
import { addCoverage } from "./coverage";
import type { Results } from "./results";
import type { Test } from "./tree";

export class ServerRuns {
  /** By the id of each request that is under way. */
  private readonly running = new Map<string, Results>();

  constructor(private readonly server: Server) {}

  attach(client: LanguageClient): void {
    client.onNotification(TEST_PROGRESS, ({ runId, started, finished }) => {
      if (started) {
        this.running.get(runId)?.start(started);
      } else if (finished) {
        this.running.get(runId)?.finish(finished);
      }
    });
  }

  async run(command: TestCommand, tests: Test[], results: Results, token: vscode.CancellationToken): Promise<void> {
    addCoverage(results.run, await this.runTogether(command, tests, results, token));
  }

  /** Runs the project or package of a file. Only the server knows which tests that has. */
  async runProject(
    command: TestCommand,
    uri: string,
    results: Results,
    token: vscode.CancellationToken,
  ): Promise<void> {
    addCoverage(results.run, await this.ask(command, { uri, scope: "project" }, results, token));
  }

  /** An error in the source fails a whole request, so each file is then tried alone: it may be of another program. */
  private async runTogether(
    command: TestCommand,
    tests: Test[],
    results: Results,
    token: vscode.CancellationToken,
  ): Promise<FileCounts[]> {
    try {
      return await this.ask(command, { tests: tests.map(({ uri, name }) => ({ uri, name })) }, results, token);
    } catch (error) {
      const files = new Set(tests.map(({ uri }) => uri));
      if (files.size === 1 || !(error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed)) {
        results.giveUp(tests, reasonOf(error));
        return [];
      }
      const coverage: FileCounts[] = [];
      for (const file of files) {
        const ofFile = tests.filter(({ uri }) => uri === file);
        coverage.push(...(await this.runTogether(command, ofFile, results, token)));
      }
      return coverage;
    }
  }

  private async ask(
    command: TestCommand,
    selection: TestArguments,
    results: Results,
    token: vscode.CancellationToken,
  ): Promise<FileCounts[]> {
    const runId = randomUUID();
    this.running.set(runId, results);
    try {
      const answer = await this.server.execute(command, { ...selection, runId }, token);
      const { tests, coverage } = Array.isArray(answer) ? { tests: answer, coverage: [] } : answer;
      tests.forEach((record) => results.finish(record));
      return coverage;
    } catch (error) {
      if (token.isCancellationRequested) {
        return [];
      }
      throw error;
    } finally {
      this.running.delete(runId);
    }
  }
}

/** Xero's part of the Testing views: its profiles, and what every run of one has in common. */

import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { reasonOf } from "../messages";
import type { TestArguments, TestCommand, TestName } from "../server/protocol";
import type { Server } from "../server/server";
import { permitsRunning } from "../trust";
import { loadDetailedCoverage } from "./coverage";
import { debugTests } from "./debugRuns";
import { Discovery } from "./discovery";
import { Results } from "./results";
import type { ServerRuns } from "./serverRuns";
import { type Test, TestTree } from "./tree";

/** A profile's way of running tests. It is called only in a trusted workspace. If it throws, the tests are errored. */
type Runner = (tests: Test[], results: Results, token: vscode.CancellationToken) => Promise<void>;

/** Saves come in bursts, as from Save All. */
const PAUSE_AFTER_SAVE_MS = 300;

export class Controller implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("xero", "Xero");
  private readonly tree = new TestTree(this.controller);
  private readonly discovery: Discovery;
  private readonly profiles: Record<TestCommand | "debug", vscode.TestRunProfile>;

  constructor(
    private readonly server: Server,
    private readonly runs: ServerRuns,
  ) {
    this.discovery = new Discovery(server, this.tree);
    this.discovery.onDidEdit(() => this.controller.invalidateTestResults());
    // VS Code calls this when any editor opens, so it is no sign that the user wants Xero.
    this.controller.resolveHandler = () => {
      server.startIfInstalled();
      return this.discovery.readWorkspace();
    };
    this.controller.refreshHandler = () => server.require().then(() => this.discovery.readWorkspace());

    this.profiles = {
      "xero.test": this.addProfile("Run", vscode.TestRunProfileKind.Run, (...run) => runs.run("xero.test", ...run)),
      "xero.coverage": this.addProfile("Coverage", vscode.TestRunProfileKind.Coverage, (...run) =>
        runs.run("xero.coverage", ...run),
      ),
      debug: this.addProfile("Debug", vscode.TestRunProfileKind.Debug, debugTests),
    };
    this.profiles["xero.test"].supportsContinuousRun = true;
    this.profiles["xero.coverage"].loadDetailedCoverage = loadDetailedCoverage;
  }

  /** Runs what the argument of a lens or a code action names. */
  async runNamed(command: TestCommand, { uri, name, scope }: TestArguments = {}): Promise<void> {
    if (!permitsRunning()) {
      return;
    }
    await (scope ? this.discovery.readWorkspace() : this.discovery.update());
    const file = uri ?? vscode.window.activeTextEditor?.document.uri.toString() ?? "";
    const item = this.tree.find(file, name);
    const request = (include?: vscode.TestItem[]) =>
      new vscode.TestRunRequest(include, [], this.profiles[command], false, false);
    if (scope) {
      const known = this.tree.select(request(item ? [item] : []));
      await this.show(request(), known, (_, ...run) => this.runs.runProject(command, file, ...run));
    } else if (item) {
      await this.runOnce(request([item]), (...run) => this.runs.run(command, ...run));
    } else {
      void vscode.window.showInformationMessage("There is no such test.");
    }
  }

  /** Debugs the test of a lens. */
  async debugNamed({ uri, name }: TestName): Promise<void> {
    if (permitsRunning()) {
      await this.discovery.update();
      const item = this.tree.find(uri, name);
      await this.runOnce(new vscode.TestRunRequest(item ? [item] : [], [], this.profiles.debug), debugTests);
    }
  }

  dispose(): void {
    this.discovery.dispose();
    this.controller.dispose();
  }

  private addProfile(label: string, kind: vscode.TestRunProfileKind, runner: Runner): vscode.TestRunProfile {
    const handler = async (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
      if (permitsRunning() && (await this.server.require())) {
        if (request.include === undefined) {
          await this.discovery.readWorkspace();
        }
        await (request.continuous ? this.runOnSaves(request, runner, token) : this.runOnce(request, runner, token));
      }
    };
    return this.controller.createRunProfile(label, kind, handler, true);
  }

  /** Runs now, and again after each save, which also stops the run before it. */
  private async runOnSaves(
    request: vscode.TestRunRequest,
    runner: Runner,
    token: vscode.CancellationToken,
  ): Promise<void> {
    let latest: vscode.CancellationTokenSource | undefined;
    const runAfter = async (pause: number) => {
      latest?.cancel();
      const { token: current } = (latest = new vscode.CancellationTokenSource());
      await delay(pause);
      // VS Code would add the runs of one request to each other.
      const { include, exclude, profile } = request;
      await this.runOnce(new vscode.TestRunRequest(include, exclude, profile, true), runner, current);
    };
    const saves = this.discovery.onDidSave(() => runAfter(PAUSE_AFTER_SAVE_MS));
    token.onCancellationRequested(() => {
      saves.dispose();
      latest?.cancel();
    });
    await runAfter(0);
  }

  private async runOnce(
    request: vscode.TestRunRequest,
    runner: Runner,
    token?: vscode.CancellationToken,
  ): Promise<void> {
    await this.discovery.update();
    const tests = this.tree.select(request);
    if (tests.length > 0 && !token?.isCancellationRequested) {
      await this.show(request, tests, runner, token);
    }
  }

  /** Makes one run of the Testing views. The user can always cancel that, and so can `token`. */
  private async show(
    request: vscode.TestRunRequest,
    tests: Test[],
    runner: Runner,
    token?: vscode.CancellationToken,
  ): Promise<void> {
    const run = this.controller.createTestRun(request);
    const results = new Results(run, this.tree, tests);
    const either = new vscode.CancellationTokenSource();
    const links = [run.token, token].flatMap((each) => each?.onCancellationRequested(() => either.cancel()) ?? []);
    try {
      await runner(tests, results, either.token);
    } catch (error) {
      results.giveUp(tests, reasonOf(error));
    } finally {
      results.end();
      vscode.Disposable.from(either, ...links).dispose();
    }
  }
}

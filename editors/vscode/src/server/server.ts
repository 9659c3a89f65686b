/** The life of the language server: finding, starting, restarting and stopping it. */

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, type Middleware, State } from "vscode-languageclient/node";
import { isServed, SERVED_DOCUMENTS } from "../documents";
import { Client } from "./client";
import { findServer } from "./discovery";
import { reportMissingServer } from "./missingServer";
import type { Commands } from "./protocol";
import { SERVER_PATH, serverSettings, surroundings } from "./settings";

export interface Status {
  state: "idle" | "missing" | "starting" | "running" | "stopped";
  command?: string;
}

/** What the rest of the extension adds to each client. */
export interface Additions {
  middleware: Middleware;
  extend(client: LanguageClient): void;
}

const STATES = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.StartFailed]: "stopped",
  [State.Stopped]: "stopped",
} as const;

export class Server implements vscode.Disposable {
  status: Status = { state: "idle" };
  private readonly statusChanged = new vscode.EventEmitter<Status>();
  readonly onDidChangeStatus = this.statusChanged.event;

  private readonly log = vscode.window.createOutputChannel("Xero", { log: true });
  private readonly subscriptions: vscode.Disposable[] = [this.log, this.statusChanged];
  private client: Client | undefined;
  private started: Promise<void> = Promise.resolve();
  /** Restarts wait for each other, since two clients cannot both register the server's commands. */
  private replaced: Promise<void> = Promise.resolve();

  constructor(private readonly extension: vscode.Extension<unknown>) {}

  /** Any TOML file activates the extension, so the server waits for a document of its own. */
  startWhenNeeded(additions: Additions): void {
    const restart = () => (this.replaced = this.replaced.then(() => this.replace(additions)));
    const restartIfStarted = () => this.status.state !== "idle" && restart();
    const startFor = (document: vscode.TextDocument) => {
      if (this.status.state === "idle" && isServed(document)) {
        this.setStatus({ state: "starting" });
        void restart();
      }
    };
    this.subscriptions.push(
      vscode.commands.registerCommand("xero.restartServer", restart),
      vscode.commands.registerCommand("xero.showLog", () => this.log.show()),
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidGrantWorkspaceTrust(restartIfStarted),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(SERVER_PATH) && restartIfStarted(),
      ),
    );
    vscode.workspace.textDocuments.forEach(startFor);
  }

  /** Waits for a start that is under way, and for any that replaces it. */
  async execute<Name extends keyof Commands>(
    command: Name,
    argument: Commands[Name]["argument"],
  ): Promise<Commands[Name]["result"]> {
    await this.settled();
    if (!this.client?.isRunning()) {
      throw new Error("xero-lsp is not running");
    }
    return this.client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] });
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.end();
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async settled(): Promise<void> {
    const replaced = this.replaced;
    await replaced;
    await this.started;
    if (replaced !== this.replaced) {
      await this.settled();
    }
  }

  private async replace(additions: Additions): Promise<void> {
    await this.stop();
    const where = surroundings();
    const command = findServer(where);
    if (command === undefined) {
      this.started = Promise.resolve();
      this.setStatus({ state: "missing" });
      void reportMissingServer(where.configured, this.log);
      return;
    }
    this.log.info(`Starting ${command}`);
    const client = (this.client = this.createClient(command, additions.middleware));
    client.onDidChangeState(({ newState }) => {
      if (client === this.client) {
        this.setStatus({ state: STATES[newState], command });
      }
    });
    additions.extend(client);
    // The client has told of a failure.
    this.started = client.start().catch(() => {});
  }

  private createClient(command: string, middleware: Middleware): Client {
    // Not in the workspace, where a version manager's shim or Python itself would pick up its files.
    const options = { cwd: this.extension.extensionPath };
    return new Client(
      { command, args: ["--stdio"], options },
      {
        documentSelector: SERVED_DOCUMENTS,
        // The problem matcher's owner, so that the server's findings replace a task's.
        diagnosticCollectionName: "xero",
        initializationOptions: () => serverSettings(this.extension),
        outputChannel: this.log,
        middleware,
      },
    );
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.statusChanged.fire(status);
  }
}

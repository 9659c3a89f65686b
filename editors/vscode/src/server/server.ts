/** The life of the language server: finding, installing, starting, restarting and stopping it. */

import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  type LanguageClient,
  type Middleware,
  type RequestType,
  State,
} from "vscode-languageclient/node";
import { isServed, SERVED_DOCUMENTS } from "../documents";
import { Installer, type Purpose } from "../install/installer";
import { Client } from "./client";
import { findServer } from "./discovery";
import { reportMissingServer, reportOtherServer } from "./missingServer";
import { type Commands, FILES_CHANGED } from "./protocol";
import { locateOwnServerWith, SERVER_PATH, serverSettings, surroundings } from "./settings";

export interface Status {
  state: "idle" | "missing" | "installing" | "starting" | "running" | "stopped";
  command?: string;
}

/** The server's commands that the extension carries out itself when a lens or a code action calls them. */
export type Takeovers = { [Name in keyof Commands]?: (argument: Commands[Name]["argument"]) => Promise<unknown> };

/** What the rest of the extension adds to each client. */
export interface Additions {
  middleware: Middleware;
  takeovers: Takeovers;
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
  private readonly filesChanged = new vscode.EventEmitter<void>();
  /** Fires when the server has noticed a change on disk, also outside the workspace. */
  readonly onDidChangeFiles = this.filesChanged.event;

  private readonly log = vscode.window.createOutputChannel("Xero", { log: true });
  private readonly subscriptions: vscode.Disposable[] = [this.log, this.statusChanged, this.filesChanged];
  private client: Client | undefined;
  private started: Promise<void> = Promise.resolve();
  /** Restarts wait for each other, since two clients cannot both register the server's commands. */
  private replaced: Promise<void> = Promise.resolve();
  private installing: Promise<void> | undefined;
  /** The offer to install, which ends when the user answers it or the status changes. */
  private offer: Promise<void> | undefined;
  private endOffer: (() => void) | undefined;
  private isClosed = false;
  private additions: Additions = { middleware: {}, takeovers: {}, extend() {} };
  private readonly extension: vscode.Extension<unknown>;
  private readonly installer: Installer;

  constructor(context: vscode.ExtensionContext) {
    this.extension = context.extension;
    this.installer = new Installer(context, this.log);
    locateOwnServerWith(() => this.installer.server());
  }

  /** The extension is active in every window, so the server waits for a document of its own. */
  startWhenNeeded(additions: Additions): void {
    this.additions = additions;
    const restart = () => this.restart();
    const restartIfStarted = () => this.status.state !== "idle" && restart();
    const startFor = (document: vscode.TextDocument) => isServed(document) && this.startIfIdle();
    this.subscriptions.push(
      vscode.commands.registerCommand("xero.restartServer", restart),
      vscode.commands.registerCommand("xero.install", () => this.installIfOfUse("xero.install")),
      vscode.commands.registerCommand("xero.installLinker", () => this.installIfOfUse("xero.installLinker")),
      vscode.commands.registerCommand("xero.showLog", () => this.log.show()),
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidGrantWorkspaceTrust(restartIfStarted),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration(SERVER_PATH) && restartIfStarted(),
      ),
    );
    vscode.workspace.textDocuments.forEach(startFor);
  }

  /** Starts the server ahead of any document, unless that would bring up the offer to install it. */
  startIfInstalled(): void {
    if (findServer(surroundings()) !== undefined) {
      this.startIfIdle();
    }
  }

  /** Starts the server if there is none, or offers to install it. Tells whether it runs in the end. */
  async require(): Promise<boolean> {
    if (["idle", "missing", "stopped"].includes(this.status.state)) {
      void this.restart();
    }
    await this.offersSettled();
    return this.client?.isRunning() ?? false;
  }

  /** Waits as `request` does. */
  execute<Name extends keyof Commands>(
    command: Name,
    argument: Commands[Name]["argument"],
    token?: vscode.CancellationToken,
  ): Promise<Commands[Name]["result"]> {
    return this.request(ExecuteCommandRequest.type, { command, arguments: [argument] }, token);
  }

  /** Waits for a start that is under way, and for any that replaces it. */
  async request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    await this.settled();
    if (!this.client?.isRunning()) {
      throw new Error("xero-lsp is not running");
    }
    return this.client.sendRequest(type.method, params, ...(token ? [token] : []));
  }

  async stop(): Promise<void> {
    this.isClosed = true;
    this.installer.cancel();
    await Promise.all([this.endClient(), this.installing]);
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private startIfIdle(): void {
    if (this.status.state === "idle") {
      this.setStatus({ state: "starting" });
      void this.restart();
    }
  }

  private async settled(): Promise<void> {
    const replaced = this.replaced;
    await replaced;
    await (this.status.state === "installing" ? this.installing : this.started);
    if (replaced !== this.replaced) {
      await this.settled();
    }
  }

  private async offersSettled(): Promise<void> {
    await this.settled();
    const offer = this.offer;
    await offer;
    await this.settled();
    if (offer !== this.offer) {
      await this.offersSettled();
    }
  }

  private async installIfOfUse(purpose: Purpose): Promise<void> {
    const where = surroundings();
    const other = findServer({ ...where, own: undefined });
    if (other === undefined && where.configured === "") {
      return this.install(purpose);
    }
    if (other !== undefined) {
      reportOtherServer(other, purpose === "xero.installLinker");
    }
    await this.require();
  }

  /** A server that is running goes on until the new one is there. */
  private install(purpose: Purpose): Promise<void> {
    if (this.client === undefined) {
      this.setStatus({ state: "installing" });
    }
    return (this.installing ??= this.installer.install(purpose).then(async (isInstalled) => {
      this.installing = undefined;
      if (isInstalled || this.status.state === "installing") {
        await this.restart({ isQuiet: !isInstalled });
      }
    }));
  }

  private restart({ isQuiet = false } = {}): Promise<void> {
    return (this.replaced = this.replaced.then(() => this.replace(isQuiet)));
  }

  private async endClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.end();
  }

  private async replace(isQuiet: boolean): Promise<void> {
    await this.endClient();
    this.started = Promise.resolve();
    if (this.isClosed) {
      return;
    }
    const where = surroundings();
    const command = findServer(where);
    const isOwn = where.configured === "" && command === where.own;
    if (isOwn && (this.installing !== undefined || this.installer.needsRenewal())) {
      void this.install("renewal");
    } else if (command !== undefined) {
      if (isOwn) {
        this.installer.claim();
      }
      this.start(command);
    } else {
      this.setStatus({ state: "missing" });
      if (!isQuiet) {
        this.offerRemedies(where.configured);
      }
    }
  }

  private offerRemedies(configured: string): void {
    // The offer may have stood while another window installed.
    const install = () => (findServer(surroundings()) ? this.require() : this.install("xero.install"));
    this.offer = new Promise((resolve) => {
      this.endOffer = resolve;
      void reportMissingServer(configured, this.log, install).finally(resolve);
    });
  }

  private start(command: string): void {
    this.log.info(`Starting ${command}`);
    const client = (this.client = this.createClient(command, this.additions));
    client.onNotification(FILES_CHANGED, () => this.filesChanged.fire());
    client.onDidChangeState(({ newState }) => {
      if (client === this.client) {
        this.setStatus({ state: STATES[newState], command });
      }
    });
    this.additions.extend(client);
    // The client has told of a failure.
    this.started = client.start().catch(() => {});
  }

  private createClient(command: string, { middleware, takeovers }: Additions): Client {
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
        middleware: {
          ...middleware,
          executeCommand: (name, args, next) => takeovers[name as keyof Commands]?.(args[0]) ?? next(name, args),
        },
      },
    );
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.endOffer?.();
    this.statusChanged.fire(status);
  }
}

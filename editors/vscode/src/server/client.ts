/** The client of one server. Unlike the library's, it shows no text as a link, and can be ended while it starts. */

import * as vscode from "vscode";
import {
  CloseAction,
  ExecuteCommandRequest,
  type Executable,
  LanguageClient,
  type LanguageClientOptions,
  type MessageSignature,
  type MessageTransports,
  State,
} from "vscode-languageclient/node";
import { type Incoming, reasonOf, removeLinks, withoutLinks } from "../messages";

const SHOW_LOG = "Show Log";
const NOT_STARTED = "Xero's language server did not start. The log names the program, and has what it printed.";

export class Client extends LanguageClient {
  private isEnding = false;
  /** Whether it was ended before the server had answered, so that nothing which that says counts. */
  private isCutOff = false;
  /** How far the latest start has come. One that fails is reported once, and not repeated. */
  private stage: "waiting" | "answered" | "failed" = "waiting";
  private launched: Promise<unknown> = Promise.resolve();

  constructor(server: Executable, options: LanguageClientOptions) {
    super("xero", "Xero", server, {
      ...options,
      // Without a handler the library shows the failure three times, and once past `error`.
      initializationFailedHandler: () => false,
    });
    this.onDidChangeState(({ newState }) => {
      if (newState === State.Starting || newState === State.Running) {
        this.stage = newState === State.Running ? "answered" : "waiting";
      }
    });
    const usual = this.createDefaultErrorHandler();
    this.clientOptions.errorHandler = {
      error: (...details) => usual.error(...details),
      closed: () =>
        this.isEnding || this.stage !== "answered"
          ? { action: CloseAction.DoNotRestart, handled: true }
          : usual.closed(),
    };
    this.clientOptions.connectionOptions = {
      messageStrategy: {
        handleMessage: (message, next) => {
          removeLinks(message as Incoming);
          return this.isCutOff ? undefined : next(message);
        },
      },
    };
  }

  /** Ends the server in whatever state it is, with no notification and no restart. */
  async end(): Promise<void> {
    this.isEnding = true;
    await this.launched;
    if (this.state === State.Running) {
      // The last step of a start registers the commands, which must not happen after they have been removed.
      await this.start().catch(() => {});
    }
    const process = this.serverProcess;
    this.isCutOff = this.state === State.Starting;
    // Where this fails, as it does during a start, the library still kills the process if that lingers.
    const disposal = this.dispose();
    if (this.isCutOff) {
      process?.stdin?.destroy();
      process?.stdout?.destroy();
    }
    await disposal.catch((error) => this.outputChannel.debug(reasonOf(error)));
  }

  override error(message: string, data?: unknown, showNotification: boolean | "force" = true): void {
    if (this.isCutOff) {
      return;
    }
    super.error(message, data, false);
    if (!showNotification || this.isEnding || this.stage === "failed") {
      return;
    }
    let text = withoutLinks(data ? `${message} ${reasonOf(data)}` : message);
    if (this.stage === "waiting") {
      this.stage = "failed";
      text = NOT_STARTED;
    }
    void vscode.window.showErrorMessage(text, SHOW_LOG).then((choice) => choice && this.outputChannel.show(true));
  }

  override handleFailedRequest<T>(
    type: MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    showNotification = true,
    throwOnCancel = false,
  ): T {
    // VS Code itself tells of a command that failed.
    const isShown = showNotification && type.method !== ExecuteCommandRequest.method;
    return super.handleFailedRequest(type, token, error, defaultValue, isShown, throwOnCancel);
  }

  protected override createMessageTransports(encoding: string): Promise<MessageTransports> {
    const transports = super.createMessageTransports(encoding);
    this.launched = transports.catch(() => {});
    return transports;
  }
}

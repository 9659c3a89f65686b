/** The extension's own toolchain as the user sees it: progress, cancellation, failures, and `xero` in terminals. */

import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { reasonOf, withoutLinks } from "../messages";
import { digestOf, install } from "./installation";
import { Storage } from "./storage";

const TITLES = {
  "xero.install": "Installing Xero",
  "xero.installLinker": "Installing Xero's linker",
  renewal: "Updating Xero",
};
export type Purpose = keyof typeof TITLES;

const TRY_AGAIN = "Try Again";
const SHOW_LOG = "Show Log";

export class Installer {
  private readonly storage: Storage;
  private cancellation = new AbortController();
  private hasCheckedAge = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = new Storage(context.globalStorageUri.fsPath);
    // Before there is anything in it, so that a terminal which is already open has `xero` once that is installed.
    context.environmentVariableCollection.append("PATH", path.delimiter + this.storage.commands);
    context.environmentVariableCollection.description = "Adds `xero`, once the extension has installed it";
    void this.storage.tidy();
  }

  server(): string | undefined {
    const current = this.storage.current();
    return current && this.storage.serverOf(current.name);
  }

  /** Says that this window starts that server. */
  claim(): void {
    const current = this.storage.current();
    if (current !== undefined) {
      try {
        this.storage.claim(current.name);
      } catch (error) {
        // A full disk need not keep the server from starting.
        this.log.warn(reasonOf(error));
      }
    }
  }

  /** True once at most, so that a failure is not repeated, and windows with different extensions do not take turns. */
  needsRenewal(): boolean {
    const current = this.storage.current();
    if (current === undefined || this.hasCheckedAge) {
      return false;
    }
    this.hasCheckedAge = true;
    try {
      return current.digest !== digestOf(this.wheel());
    } catch (error) {
      // A newer extension has replaced this window's on disk, and will renew the toolchain itself.
      this.log.warn(reasonOf(error));
      return false;
    }
  }

  /** Tells whether it succeeded. Otherwise the user has been told why, and any earlier installation is untouched. */
  async install(purpose: Purpose): Promise<boolean> {
    const cancellation = (this.cancellation = new AbortController());
    const options = { location: vscode.ProgressLocation.Notification, title: TITLES[purpose], cancellable: true };
    try {
      await vscode.window.withProgress(options, (progress, token) => {
        token.onCancellationRequested(() => cancellation.abort());
        return install(this.storage, {
          wheel: this.wheel(),
          withLinker: purpose === "xero.installLinker" || this.storage.hasLinker(),
          environment: process.env,
          signal: cancellation.signal,
          log: (line) => this.log.info(line),
          report: (step) => progress.report({ message: withoutLinks(step) }),
        });
      });
      return true;
    } catch (error) {
      if (!cancellation.signal.aborted) {
        void this.reportFailure(purpose, reasonOf(error));
      }
      return false;
    }
  }

  cancel(): void {
    this.cancellation.abort();
  }

  private wheel(): string {
    const folder = this.context.asAbsolutePath("dist/wheel");
    return path.join(folder, ...fs.readdirSync(folder));
  }

  private async reportFailure(purpose: Purpose, reason: string): Promise<void> {
    const message = purpose === "renewal" ? `Xero was not updated, so the earlier one stays. ${reason}` : reason;
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(withoutLinks(message), TRY_AGAIN, SHOW_LOG);
    if (choice === TRY_AGAIN) {
      await vscode.commands.executeCommand(purpose === "renewal" ? "xero.install" : purpose);
    } else if (choice === SHOW_LOG) {
      this.log.show();
    }
  }
}

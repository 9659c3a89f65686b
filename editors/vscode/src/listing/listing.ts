/** The IR or assembly of one source file, kept level with it. */

import * as path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { reasonOf } from "../messages";
import type { Server } from "../server/server";
import { LineMap } from "./lineMap";

export const SCHEME = "xero-listing";

export interface Kind {
  format: "llvm" | "asm";
  optimize: boolean;
}

const FORMATS = { llvm: { suffix: "ll", comment: ";" }, asm: { suffix: "s", comment: "#" } };
/** Lets a burst of keys pass, since compiling takes a core from the server. */
const PAUSE_MS = 150;

export class Listing {
  readonly uri: vscode.Uri;
  text = "";
  /** Absent while `text` is behind the source. */
  lineMap: LineMap | undefined;
  /** Why `text` is that of an earlier version: it stays, rather than flicker while a line is half typed. */
  obstacle: string | undefined;
  private hasCompiled = false;
  private edits = 0;
  private updating: Promise<void> | undefined;

  constructor(
    readonly source: vscode.Uri,
    private readonly kind: Kind,
    private readonly server: Server,
    private readonly changed: (listing: Listing) => void,
  ) {
    // The manifest picks the language by this path.
    const name = `${path.posix.parse(source.path).name}${kind.optimize ? ".O2" : ""}.${FORMATS[kind.format].suffix}`;
    this.uri = vscode.Uri.from({ scheme: SCHEME, path: `/${SCHEME}/${name}`, query: source.toString() });
  }

  invalidate(): void {
    this.edits += 1;
    this.lineMap = undefined;
  }

  /** At most one request is under way, and the last one is for the newest text. */
  update(): Promise<void> {
    return (this.updating ??= this.catchUp());
  }

  private async catchUp(): Promise<void> {
    await delay(this.edits === 0 ? 0 : PAUSE_MS);
    const edits = this.edits;
    const outcome = await this.server
      .execute("xero.emitIr", { uri: this.source.toString(), ...this.kind })
      .catch(reasonOf);
    if (edits !== this.edits) {
      return this.catchUp();
    }
    this.updating = undefined;
    if (typeof outcome !== "string") {
      this.text = outcome.text;
      this.lineMap = new LineMap(outcome);
      this.obstacle = undefined;
      this.hasCompiled = true;
    } else if (this.hasCompiled) {
      this.obstacle = outcome.split("\n", 1).join();
    } else {
      this.text = outcome.replace(/^/gm, `${FORMATS[this.kind.format].comment} `);
    }
    this.changed(this);
  }
}

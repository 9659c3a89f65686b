/** The IR or assembly of one source file, kept level with it. */

import * as path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { firstLineOf, reasonOf } from "../messages";
import type { EmitArguments } from "../server/protocol";
import type { Server } from "../server/server";
import { LineMap } from "./lineMap";

export const SCHEME = "xero-listing";

export type Kind = Omit<EmitArguments, "uri">;

const FORMATS = { llvm: { suffix: "ll", comment: ";" }, asm: { suffix: "s", comment: "#" } };
/** Lets a burst of keys pass, since compiling takes a core from the server. */
const PAUSE_MS = 150;

/** It says all that is needed to make the listing, so a closed one can be reopened. The manifest picks its language. */
export function listingUri(source: vscode.Uri, kind: Kind): vscode.Uri {
  const name = `${path.posix.parse(source.path).name}${kind.optimize ? ".O2" : ""}.${FORMATS[kind.format].suffix}`;
  const request: EmitArguments = { uri: source.toString(), ...kind };
  return vscode.Uri.from({ scheme: SCHEME, path: `/${SCHEME}/${name}`, query: JSON.stringify(request) });
}

/** The URI that a listing gets when its source, or a folder above that, is renamed. None if neither is. */
export function afterRename(listing: vscode.Uri, rename: vscode.FileRenameEvent["files"][0]): vscode.Uri | undefined {
  const { uri, ...kind }: EmitArguments = JSON.parse(listing.query);
  const [before, after] = [rename.oldUri.toString(), rename.newUri.toString()];
  const isRenamed = `${uri}/`.startsWith(`${before}/`);
  return isRenamed ? listingUri(vscode.Uri.parse(after + uri.slice(before.length)), kind) : undefined;
}

export class Listing {
  readonly source: vscode.Uri;
  text = "";
  /** Absent while `text` is behind the source. */
  lineMap: LineMap | undefined;
  /** Why `text` is that of an earlier version: it stays, rather than flicker while a line is half typed. */
  obstacle: string | undefined;
  private readonly request: EmitArguments;
  private hasCompiled = false;
  private edits = 0;
  private updating: Promise<void> | undefined;

  constructor(
    readonly uri: vscode.Uri,
    private readonly server: Server,
    private readonly changed: () => void,
  ) {
    this.request = JSON.parse(uri.query);
    this.source = vscode.Uri.parse(this.request.uri);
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
    const outcome = await this.server.execute("xero.emitIr", this.request).catch(reasonOf);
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
      this.obstacle = firstLineOf(outcome);
    } else {
      this.text = outcome.replace(/^/gm, `${FORMATS[this.request.format].comment} `);
    }
    this.changed();
  }
}

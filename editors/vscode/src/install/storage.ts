/**
 * The folder that holds the extension's own toolchain, which all windows share. Knows nothing of VS Code.
 *
 *     env-ID/         a virtual environment. It cannot be moved, and may be in use, so each installation makes a new one
 *     env-ID.PID      says that this process is making or using it
 *     current.json    names the environment to use. It is written last, so a half-made one is never seen
 *     bin/xero        the current one's command, apart from its `python` and `pip`, for terminals
 */

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { programIn } from "../server/discovery";
import { isThere } from "./pythons";

export interface Installation {
  name: string;
  /** Of the wheel, whose version number may stay the same while it changes. */
  digest: string;
  /** The interpreter that the environment depends on. */
  python: string;
}

const CURRENT = "current.json";

export class Storage {
  readonly commands: string;

  constructor(private readonly root: string) {
    this.commands = path.join(root, "bin");
  }

  /** None if its Python or its server has since been removed. */
  current(): Installation | undefined {
    const current = this.recorded();
    return current && isThere(current.python) && isThere(this.serverOf(current.name)) ? current : undefined;
  }

  folderOf(name: string): string {
    return path.join(this.root, name);
  }

  serverOf(name: string): string {
    return programIn(this.folderOf(name), "xero-lsp");
  }

  /** Looks for the package itself, which the user may have added with the environment's pip. */
  hasLinker(): boolean {
    const name = this.recorded()?.name;
    if (name === undefined) {
      return false;
    }
    const library = path.join(this.folderOf(name), "lib");
    return ["", ...entriesOf(library)].some((each) => isThere(path.join(library, each, "site-packages", "ziglang")));
  }

  /** Makes the empty folder of a new environment, and gives its name. */
  create(): string {
    const name = `env-${randomUUID().slice(0, 8)}`;
    fs.mkdirSync(this.root, { recursive: true });
    this.claim(name);
    fs.mkdirSync(this.folderOf(name));
    return name;
  }

  /** Keeps other windows from removing the environment while this one is open. */
  claim(name: string): void {
    fs.writeFileSync(this.claimOn(name), "");
  }

  makeCurrent(installation: Installation): void {
    const folder = this.folderOf(installation.name);
    const compiler = programIn(folder, "xero");
    const [command, draft] = [path.join(this.commands, path.basename(compiler)), path.join(folder, "draft")];
    fs.mkdirSync(this.commands, { recursive: true });
    fs.copyFileSync(compiler, draft);
    if (process.platform === "win32" && isThere(command)) {
      // Windows lets a running program be moved, but not replaced.
      fs.renameSync(command, path.join(folder, "replaced"));
    }
    fs.renameSync(draft, command);
    fs.writeFileSync(draft, JSON.stringify(installation));
    fs.renameSync(draft, path.join(this.root, CURRENT));
  }

  async discard(name: string): Promise<void> {
    await remove(this.folderOf(name));
    await remove(this.claimOn(name));
  }

  /** Removes the environments that have been replaced or abandoned, unless an open window has them. */
  async tidy(): Promise<void> {
    const found = entriesOf(this.root).filter((entry) => entry.startsWith("env-"));
    const claims = new Set(entriesOf(this.root).filter((entry) => isAlive(Number(path.extname(entry).slice(1)))));
    const kept = new Set([...claims, ...[...claims].map((claim) => path.parse(claim).name), this.recorded()?.name]);
    await Promise.all(found.filter((entry) => !kept.has(entry)).map((entry) => remove(path.join(this.root, entry))));
  }

  private recorded(): Installation | undefined {
    try {
      return JSON.parse(fs.readFileSync(path.join(this.root, CURRENT), "utf8"));
    } catch {
      return undefined;
    }
  }

  private claimOn(name: string): string {
    return path.join(this.root, `${name}.${process.pid}`);
  }
}

/** A virus scanner may hold a file for a while. What cannot be removed now is left for the next `tidy`. */
export function remove(entry: string): Promise<void> {
  return fs.promises.rm(entry, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
}

function entriesOf(folder: string): string[] {
  return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
}

function isAlive(processId: number): boolean {
  try {
    return processId > 0 && process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Finds `xero-lsp`. Knows nothing of VS Code. */

import * as fs from "node:fs";
import * as path from "node:path";

export interface Surroundings {
  /** The value of `xero.serverPath`. */
  configured: string;
  /** The workspace's folders, if it is trusted. */
  folders: string[];
  searchPath: string;
  home: string;
  /** The server that the extension has installed for itself. */
  own?: string;
}

const SERVER = "xero-lsp";
const ENVIRONMENTS = [".venv", "venv"];
const [SCRIPTS, SUFFIX] = process.platform === "win32" ? ["Scripts", ".exe"] : ["bin", ""];

/** A configured server that is not there is reported, rather than replaced by another. */
export function findServer(surroundings: Surroundings): string | undefined {
  return candidates({ ...surroundings, configured: unquoted(surroundings.configured) })
    .map((file) => (file.toLowerCase().endsWith(SUFFIX) ? file : file + SUFFIX))
    .find(isExecutable);
}

/** The command of that name that was installed with that server, or else whichever is on PATH. */
export function commandBeside(server: string | undefined, name: "xero" | "xero-dap"): string {
  const sibling = server && path.join(path.dirname(server), name + SUFFIX);
  return sibling && isExecutable(sibling) ? sibling : name;
}

/** Where a virtual environment has that command. */
export function programIn(environment: string, name: string): string {
  return path.join(environment, SCRIPTS, name + SUFFIX);
}

/** Without the relative entries, which would stand for places in whichever folder is current. */
export function foldersOnPath(searchPath: string, style = path): string[] {
  return searchPath.split(style.delimiter).map(unquoted).filter(style.isAbsolute);
}

/** Windows allows quotes around an entry of PATH, and its "Copy as path" adds them. */
function unquoted(place: string): string {
  return place.replace(/^"(.*)"$/, "$1");
}

function candidates({ configured, folders, searchPath, home, own }: Surroundings): string[] {
  const onPath = (name: string) => foldersOnPath(searchPath).map((folder) => path.join(folder, name));

  if (configured === "") {
    const inFolder = (folder: string) => ENVIRONMENTS.map((name) => programIn(path.join(folder, name), SERVER));
    return [...folders.flatMap(inFolder), ...onPath(SERVER), ...(own === undefined ? [] : [own])];
  }
  if (path.basename(configured) === configured) {
    return onPath(configured);
  }
  const expanded = configured.replace(/^~(?=[\\/])/, () => home).replace(/^\$\{workspaceFolder\}/, ".");
  return path.isAbsolute(expanded) ? [expanded] : folders.map((folder) => path.join(folder, expanded));
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

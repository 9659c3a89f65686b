/** Finds the Pythons of this computer. Knows nothing of VS Code. */

import * as fs from "node:fs";
import * as path from "node:path";
import { foldersOnPath } from "../server/discovery";
import { type Job, runStep } from "./steps";

export interface Python {
  /** The interpreter itself, rather than a launcher or a virtual environment's link to it. */
  executable: string;
  version: [number, number];
  /** As `sysconfig` names it, such as `win-amd64`. */
  platform: string;
  machine: string;
  hasVenv: boolean;
}

/** The named versions that are tried besides each folder's usual Python. */
const VERSIONS = [14, 13, 12, 11, 15, 16].map((minor) => `3.${minor}`);

const DESCRIBE = [
  "import importlib.util as u, json, os, sys, sysconfig",
  "print(json.dumps(dict(" +
    "executable=getattr(sys, '_base_executable', sys.executable), version=sys.version_info[:2], " +
    "platform=sysconfig.get_platform(), machine=os.uname().machine if hasattr(os, 'uname') else '', " +
    "hasVenv=all(map(u.find_spec, ['venv', 'ensurepip'])))))",
].join("; ");

/** Each Python once. One that does not answer is none: so the Microsoft Store's `python.exe` stub is passed over. */
export async function* findPythons(job: Job): AsyncGenerator<Python> {
  const seen = new Set<string>();
  for (const command of commandsToTry(process.platform, job.environment)) {
    if (!isThere(command[0] ?? "")) {
      continue;
    }
    const { isSuccess, output } = await runStep([...command, "-I", "-c", DESCRIBE], job);
    const answer = /^\{"executable": .*\}$/m.exec(output)?.[0];
    if (isSuccess && answer !== undefined) {
      const python: Python = JSON.parse(answer);
      const identity = `${python.version} ${python.platform} ${python.machine} ${python.hasVenv}`;
      if (!seen.has(identity)) {
        seen.add(identity);
        yield python;
      }
    }
  }
}

/**
 * Full paths only, since Windows would look for a bare name in the current folder first. The installers' own folders
 * follow PATH, which lacks a Python that was installed after VS Code had started.
 */
export function commandsToTry(system: NodeJS.Platform, environment: NodeJS.ProcessEnv): string[][] {
  const style = system === "win32" ? path.win32 : path.posix;
  const onPath = foldersOnPath(environment.PATH ?? "", style);
  const programs = (folders: string[], names: string[]) =>
    [...new Set(folders.flatMap((folder) => names.map((name) => style.join(folder, name))))].filter(style.isAbsolute);

  if (system === "win32") {
    const { LOCALAPPDATA: local = "", SystemRoot: windows = "" } = environment;
    const own = style.join(local, "Programs", "Python");
    const launchers = programs([...onPath, style.join(own, "Launcher"), windows], ["py.exe"]);
    const installed = VERSIONS.map((version) => style.join(own, `Python${version.replace(".", "")}`));
    return [
      ...launchers.flatMap((launcher) => ["3", ...VERSIONS].map((version) => [launcher, `-${version}`])),
      ...programs([...onPath, ...installed], ["python.exe", "python3.exe"]).map((program) => [program]),
    ];
  }
  const isMac = system === "darwin";
  const names = ["python3", "python", ...VERSIONS.map((version) => `python${version}`)];
  return (
    programs([...onPath, ...(isMac ? ["/opt/homebrew/bin", "/usr/local/bin"] : [])], names)
      // Apple's own is too old, and starting it may open the installer of the developer tools.
      .filter((program) => !(isMac && program === "/usr/bin/python3"))
      .map((program) => [program])
  );
}

/** Unlike `existsSync`, this sees the aliases through which Windows starts the Store's programs. */
export function isThere(program: string): boolean {
  try {
    fs.accessSync(program);
    return true;
  } catch {
    return false;
  }
}

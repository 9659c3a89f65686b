/** Why an installation cannot go on, and what the user can do about it. Knows nothing of VS Code. */

import type { Python } from "./pythons";

export interface Obstacle {
  /** Where several Pythons fail, the one that came nearest to success is reported. */
  nearness: number;
  message: string;
}

const OLDEST_MINOR = 11;
const WAYS_TO_PYTHON: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'Install one from python.org, or with "winget install Python.Python.3.13"',
  darwin: 'Install one from python.org, or with "brew install python@3.13"',
};
const CONNECTION_TROUBLE = /Retrying \(|Could not fetch URL|(Connection|Proxy|SSL|Timeout|Protocol)Error|HTTP error/;

export function noPython(system = process.platform): Obstacle {
  return { nearness: 0, message: `Xero needs Python 3.11 or later, and none was found. ${getPython(system)}` };
}

/** What can be told without trying. */
export function obstacleOf(python: Python, system = process.platform): Obstacle | undefined {
  if (python.version[1] < OLDEST_MINOR) {
    return { nearness: 1, message: `Xero needs Python 3.11 or later, not ${nameOf(python)}. ${getPython(system)}` };
  }
  if (system === "darwin" && python.machine === "x86_64") {
    const message =
      "Xero needs llvmlite, which has no wheel for Intel Macs. " +
      "Use a Linux container or a remote window; on Apple silicon, install an arm64 Python and try again.";
    return { nearness: 2, message };
  }
  // A 32-bit Python, or that of MSYS2 or Cygwin.
  if (system === "win32" && !["win-amd64", "win-arm64"].includes(python.platform)) {
    return noWheel(python, "llvmlite", system);
  }
  return python.hasVenv ? undefined : noVenv(python, system);
}

export function noVenv(python: Python, system = process.platform): Obstacle {
  const remedy =
    system === "linux"
      ? `On Debian and Ubuntu, run "sudo apt install python${python.version.join(".")}-venv", then try again.`
      : `Xero needs a complete Python. ${getPython(system)}`;
  return { nearness: 3, message: `${nameOf(python)} has no working venv module. ${remedy}` };
}

/** Returns an obstacle that another Python may not meet, and throws any other. */
export function obstacleInPip(python: Python, output: string): Obstacle {
  const missing = /No matching distribution found for ([\w.-]+)/.exec(output)?.[1];
  const isCutOff = CONNECTION_TROUBLE.test(output);
  // These have machine code. Any other wheel fits every Python, so it is missing only if the index is.
  if (!isCutOff && (missing === "llvmlite" || missing === "regex")) {
    return noWheel(python, missing, process.platform);
  }
  if (isCutOff || missing !== undefined) {
    throw new Error(
      `pip could not download ${missing ?? "the packages that Xero needs"}. Check the network, or give pip a mirror ` +
        'or a proxy with "pip config set global.index-url URL" or "pip config set global.proxy URL", then try again.',
    );
  }
  throw new Error(`pip failed: ${lastLineOf(output)}`);
}

export function lastLineOf(output: string): string {
  return output.trim().split("\n").at(-1) ?? "";
}

function noWheel(python: Python, name: string, system: NodeJS.Platform): Obstacle {
  const message =
    `Xero needs ${name}, of which pip finds no wheel for ${nameOf(python)} on ${python.platform}. ` +
    `There is one for a 64-bit Python 3.13. ${getPython(system)}`;
  return { nearness: 2, message };
}

function getPython(system: NodeJS.Platform): string {
  return `${WAYS_TO_PYTHON[system] ?? "Install one with your system's package manager"}, then try again.`;
}

function nameOf({ version, executable }: Python): string {
  return `Python ${version.join(".")} (${executable})`;
}

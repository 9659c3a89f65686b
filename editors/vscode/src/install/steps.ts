/** Runs the programs of an installation. Knows nothing of VS Code. */

import { type ChildProcess, spawn } from "node:child_process";
import * as path from "node:path";
import { createInterface } from "node:readline";

export interface Job {
  /** Where the programs start and keep their temporary files. Never the user's folder, which may hold a `pip.py`. */
  scratch: string;
  environment: NodeJS.ProcessEnv;
  signal: AbortSignal;
  log(line: string): void;
}

export interface Outcome {
  isSuccess: boolean;
  output: string;
}

/** Those that would bring other modules into Python, or let Windows' `py` install a Python by itself. */
const UNWANTED_VARIABLES = /^(PYTHON(?!UTF8$)|PYLAUNCHER_|(TMP|TEMP|TMPDIR)$)/i;

/** If the job is cancelled, this throws, but only once the program and all that it has started are gone. */
export async function runStep([program = "", ...args]: string[], job: Job): Promise<Outcome> {
  job.signal.throwIfAborted();
  job.log(`> ${[program, ...args].join(" ")}`);
  const lines: string[] = [];
  const note = (line: string) => {
    lines.push(line);
    job.log(line);
  };
  let status: unknown;
  let child: ChildProcess | undefined;
  const end = () => child && endWithDescendants(child);
  job.signal.addEventListener("abort", end);
  try {
    const started = spawn(program, args, {
      cwd: job.scratch,
      env: environmentOf(job),
      stdio: ["ignore", "pipe", "pipe"],
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    child = started;
    [started.stdout, started.stderr].forEach((input) => createInterface({ input }).on("line", note));
    status = await new Promise((resolve, reject) => started.on("error", reject).on("close", resolve));
  } catch (error) {
    note(String(error));
  }
  job.signal.removeEventListener("abort", end);
  job.signal.throwIfAborted();
  return { isSuccess: status === 0, output: lines.join("\n") };
}

function environmentOf({ environment, scratch }: Job): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(environment).filter(([name]) => !UNWANTED_VARIABLES.test(name))),
    // Not Python's UTF-8 mode, in which pip could not read a configuration that is saved in the system's code page.
    PYTHONIOENCODING: "utf-8",
    PYTHON_MANAGER_AUTOMATIC_INSTALL: "false",
    TMPDIR: scratch,
    TEMP: scratch,
    TMP: scratch,
  };
}

function endWithDescendants(child: ChildProcess): void {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) {
    return;
  }
  if (process.platform === "win32") {
    const taskkill = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    spawn(taskkill, ["/T", "/F", "/PID", String(child.pid)], { windowsHide: true }).on("error", () => child.kill());
  } else {
    process.kill(-child.pid, "SIGKILL");
  }
}

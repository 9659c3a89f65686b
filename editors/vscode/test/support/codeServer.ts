/** Starts real VS Code, as code-server, with the packaged extension and a workspace of its own. */

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

export interface Setup {
  /** The workspace's files, by relative path. One that starts with `#!` is executable. */
  files: Record<string, string>;
  settings?: Record<string, unknown>;
  serverPath?: string;
  isUntrusted?: boolean;
  /** How the name of the user's home starts. */
  homeName?: string;
  /** Fills that home before VS Code starts, and gives more variables for its environment. */
  prepare?: (home: string) => Promise<Record<string, string>>;
}

export interface CodeServer {
  address: string;
  password: string;
  /** Holds the workspace and everything that VS Code writes. */
  home: string;
  workspace: string;
  stop(keepLogsIn: string): Promise<void>;
}

export const SERVER = path.resolve("../../.venv/bin/xero-lsp");
const PREFIX = path.resolve("../../.tools/code-server");

const QUIET_SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  // A pane or an editor that takes the focus late would close the next step's list before its row is clicked.
  "workbench.quickOpen.closeOnFocusLost": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "editor.minimap.enabled": false,
  // A worker would load every grammar a second time.
  "editor.experimental.asyncTokenization": false,
  "files.autoSave": "off",
  "security.workspace.trust.startupPrompt": "never",
  // The terminal's text is in the page only without this.
  "terminal.integrated.gpuAcceleration": "off",
};

export async function startCodeServer({
  files,
  settings,
  serverPath = SERVER,
  isUntrusted,
  homeName = "xero-vscode-",
  prepare,
}: Setup): Promise<CodeServer> {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), homeName));
  const workspace = path.join(home, "my work");
  writeFiles(workspace, files);
  writeFiles(home, {
    "data/User/settings.json": JSON.stringify({ ...QUIET_SETTINGS, ...settings }),
    // Among the user's settings, a remote window would drop this one when it next reads them.
    "data/Machine/settings.json": JSON.stringify({ "xero.serverPath": serverPath }),
  });

  // A fresh environment, since PORT, CODE_SERVER_HOST and VSCODE_IPC_HOOK_CLI would redirect code-server.
  const password = randomUUID();
  const env = {
    PATH: `${PREFIX}/bin:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: home,
    LANG: "C.UTF-8",
    EXTENSIONS_GALLERY: "{}",
    PASSWORD: password,
    ...(await prepare?.(home)),
  };
  const program = `${PREFIX}/bin/code-server`;
  const common = [
    `--config=${home}/config.yaml`,
    `--user-data-dir=${home}/data`,
    `--extensions-dir=${home}/extensions`,
    "--disable-telemetry",
    "--disable-update-check",
  ];
  execFileSync(program, [...common, "--install-extension", path.resolve("xero.vsix")], { env });
  const serving = [
    "--bind-addr=127.0.0.1:0",
    "--auth=password",
    "--disable-proxy",
    "--disable-getting-started-override",
  ];
  const trust = isUntrusted ? [] : ["--disable-workspace-trust"];
  const child = spawn(program, [...common, ...serving, ...trust], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  // The whole group, since the program is a script that does not pass signals on.
  const end = () => child.exitCode === null && child.signalCode === null && child.pid && process.kill(-child.pid);
  process.once("exit", end);

  let log = "";
  const address = await new Promise<string>((resolve, reject) => {
    void exited.then(() => reject(new Error(`code-server exited:\n${log}`)));
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => {
        const found = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec((log += data))?.[1];
        if (found !== undefined) {
          resolve(found);
        }
      });
    }
  });

  async function stop(keepLogsIn: string): Promise<void> {
    end();
    await exited;
    writeFiles(keepLogsIn, { "code-server.log": log });
    fs.cpSync(`${home}/data/logs`, `${keepLogsIn}/logs`, { recursive: true });
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
  return { address, password, home, workspace, stop };
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

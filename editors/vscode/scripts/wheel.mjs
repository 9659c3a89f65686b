/** Builds the toolchain's wheel into `dist/wheel/`, from where the extension installs it. */

import { execFileSync, execSync } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

const ROOT = path.resolve("../..");
const PYTHON = path.join(ROOT, ".venv", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
const OUTPUT = path.resolve("dist/wheel");

execSync(path.join("scripts", "setup"), { cwd: ROOT, stdio: "inherit" });
fs.rmSync(OUTPUT, { recursive: true, force: true });

// From a copy, since setuptools would add the deleted files that an earlier build has left in `build/`.
const copy = fs.mkdtempSync(path.join(os.tmpdir(), "xero-wheel-"));
try {
  for (const name of ["pyproject.toml", "README.md", "xero_core", "xero_lsp", "xero_dap"]) {
    fs.cpSync(path.join(ROOT, name), path.join(copy, name), {
      recursive: true,
      filter: (file) => !file.endsWith("__pycache__"),
    });
  }
  // With a fixed date, the same sources give the same wheel, which users then need not install again.
  const env = { ...process.env, SOURCE_DATE_EPOCH: String(Date.UTC(2000, 0) / 1000) };
  const flags = ["--quiet", "--disable-pip-version-check", "--no-deps", "--wheel-dir", OUTPUT];
  execFileSync(PYTHON, ["-m", "pip", "wheel", ...flags, copy], { env, stdio: "inherit" });
} finally {
  fs.rmSync(copy, { recursive: true, force: true });
}

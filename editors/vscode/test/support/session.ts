/** One VS Code window in Chromium, shared by the tests of a file. */

import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";
import { type Browser, chromium } from "playwright-core";
import { type CodeServer, type Setup, startCodeServer } from "./codeServer";
import { PATIENCE_MS } from "./waiting";
import { Workbench } from "./workbench";

export type Scenario = (title: string, steps: (code: Workbench) => Promise<void>) => void;

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Each scenario starts with no editor open, and leaves a screenshot in `dist/results/NAME`. */
export function session(name: string, setup: Setup): Scenario {
  const results = path.resolve("dist/results", name);
  let server: CodeServer | undefined;
  let browser: Browser | undefined;
  let code: Workbench;

  before(async () => {
    const addresses = Object.values(os.networkInterfaces()).flat();
    assert.ok(
      addresses.every((address) => address?.internal),
      "run this through scripts/test-editors, which leaves it only loopback",
    );
    fs.rmSync(results, { recursive: true, force: true });
    const theme = process.env.XERO_TEST_THEME ?? "Light Modern";
    server = await startCodeServer({ ...setup, settings: { "workbench.colorTheme": theme, ...setup.settings } });
    browser = await chromium.launch({
      executablePath: "/usr/bin/chromium",
      env: { PATH: process.env.PATH, HOME: server.home, TMPDIR: server.home },
      args: CHROMIUM_FLAGS,
    });
    code = await openWorkbench(browser, server);
  });

  after(async () => {
    await browser?.close();
    await server?.stop(results);
  });

  return (title, steps) =>
    void test(title, async () => {
      await code.reset();
      try {
        await steps(code);
      } finally {
        await code.page.screenshot({ path: path.join(results, `${title.replace(/\W+/g, "-")}.png`) });
      }
    });
}

async function openWorkbench(browser: Browser, { address, password, workspace }: CodeServer): Promise<Workbench> {
  const context = await browser.newContext({ viewport: { width: 1200, height: 700 }, locale: "en-US" });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.request.post(`${address}/login`, { form: { password }, maxRedirects: 0 });
  const page = await context.newPage();
  await page.goto(`${address}/?folder=${encodeURIComponent(workspace)}`);
  await page.getByRole("treeitem").first().waitFor();
  return new Workbench(page, workspace);
}

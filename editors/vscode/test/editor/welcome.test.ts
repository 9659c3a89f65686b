import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import type { Locator } from "playwright-core";
import { writeFiles } from "../support/codeServer";
import { session } from "../support/session";
import { eventually } from "../support/waiting";
import { Workbench } from "../support/workbench";

const scenario = session("welcome", { files: { "notes.txt": "" } });

async function isDrawn(picture: Locator): Promise<void> {
  await picture.waitFor();
  await eventually(async () => assert.ok(await picture.evaluate((image: HTMLImageElement) => image.naturalWidth)));
}

async function askForProject(code: Workbench, name: string): Promise<void> {
  const { keyboard } = code.page;
  await code.page.locator(".quick-input-title", { hasText: "New Xero Project" }).waitFor();
  await keyboard.type("a/b", { delay: 30 });
  await code.page.locator(".quick-input-message", { hasText: "Type a name with none of" }).waitFor();
  await keyboard.press("Control+a");
  await keyboard.type(name, { delay: 30 });
  await code.page.locator(".quick-input-message", { hasText: "The name of the project" }).waitFor();
  await keyboard.press("Enter");
  await code.page.locator(".quick-input-list .monaco-list-row", { hasText: "my work" }).waitFor();
  await code.page.getByRole("button", { name: /^(Create Here|OK)$/ }).click();
}

async function openWalkthrough(code: Workbench): Promise<void> {
  await code.command("Welcome: Open Walkthrough...");
  await code.pick("Xero", "Get Started with Xero");
}

scenario("each step of the walkthrough has its picture", async (code) => {
  // VS Code leaves the pictures out where there is little room.
  await code.command("View: Toggle Primary Side Bar Visibility");
  await openWalkthrough(code);
  for (const step of ["install", "project", "run", "look"]) {
    await code.page.locator(`.getting-started-step[data-step-id$="#${step}"] .step-title`).click();
    await code.page.locator(`.getting-started-step.expanded[data-step-id$="#${step}"]`).waitFor();
    await isDrawn(code.page.locator(".getting-started-media img"));
  }
});

scenario("the extension's page has its icon and its drawings", async (code) => {
  await code.command("Extensions: Show Installed Extensions");
  await code.page.locator(".extension-list-item", { hasText: "Xero" }).click();
  await isDrawn(code.page.locator('.extension-editor img.icon[src*="xero.png"]'));
  await code.preview().getByRole("heading", { name: "Xero" }).first().waitFor();
  await code.preview().locator("pre", { hasText: "squares.O2.ll" }).waitFor();
  // VS Code shows no picture but those from an HTTPS host, and the others must leave no mark.
  const pictures = code.preview().locator("img");
  const widths = await pictures.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().width));
  assert.deepEqual(widths, [0, 0, 0]);
});

scenario("New Project leaves a folder that is in the way alone", async (code) => {
  const home = path.dirname(code.folder);
  writeFiles(home, { "taken/main.xe": "mine" });
  await code.command("Xero: New Project");
  await askForProject(code, "taken");
  await code.notification("already exists, and is not an empty folder").waitFor();
  assert.equal(fs.readFileSync(`${home}/taken/main.xe`, "utf8"), "mine");
});

scenario("the walkthrough makes a project, which opens and runs", async (code) => {
  await openWalkthrough(code);
  await code.page.locator(".getting-started-step .step-title", { hasText: "Make a project" }).click();
  await code.page.getByRole("button", { name: "New Project" }).click();
  const opened = code.page.context().waitForEvent("page");
  await askForProject(code, "我的 game");
  const project = new Workbench(await opened, path.join(code.folder, "../我的 game"));
  await project.editor("main.xe").lens("Run").waitFor();
  await project.page.screenshot({ path: "dist/results/welcome/the-new-project.png" });
  await project.editor("main.xe").lens("Run").click();
  await project.terminalShows(/Hello, world!\n\[exited with status 0\]/);
});

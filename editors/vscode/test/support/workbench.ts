/** What a user does in the window, and sees there. Each step waits for its own effect. */

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { writeFiles } from "./codeServer";
import { Editor } from "./editor";
import { eventually } from "./waiting";

export class Workbench {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  async reset(): Promise<void> {
    if (await this.page.locator(".debug-toolbar").isVisible()) {
      await this.command("Debug: Stop");
    }
    const tabs = this.page.locator(".tabs-container .tab");
    await eventually(async (briefly) => {
      if ((await tabs.count()) > 0) {
        await tabs.first().click(briefly);
        await this.command("View: Revert and Close Editor");
      }
      assert.equal(await tabs.count(), 0);
    });
    if (await this.page.locator(".part.panel").isVisible()) {
      await this.command("View: Toggle Panel Visibility");
    }
  }

  /** Replaces the workspace's settings. */
  configure(settings: Record<string, unknown>): void {
    writeFiles(this.folder, { ".vscode/settings.json": JSON.stringify(settings) });
  }

  async open(name: string): Promise<Editor> {
    await this.pick(name, name, () => this.page.keyboard.press("Control+p"));
    const editor = this.editor(name);
    await editor.root.and(this.page.locator(".focused")).waitFor();
    return editor;
  }

  /** Opens a Xero file, and waits for the server. */
  async openSource(name: string): Promise<Editor> {
    const editor = await this.open(name);
    await this.status("xero-lsp is running").waitFor();
    return editor;
  }

  editor(name: string): Editor {
    // A listing's URI goes on with a query, which names its source.
    const ending = encodeURIComponent(name);
    const named = `:is([data-uri$="${ending}"], [data-uri*="${ending}?"])`;
    return new Editor(this.page.locator(`.editor-instance .monaco-editor${named}`));
  }

  command(title: string): Promise<void> {
    return this.pick(`>${title}`, title, () => this.page.keyboard.press("F1"));
  }

  /** Chooses from a quick pick, which `summon` opens. The list may lack the row at first, as a window starts. */
  async pick(typed: string, row: string, summon?: () => Promise<void>): Promise<void> {
    const rows = this.page.locator(".quick-input-list .monaco-list-row:visible");
    // The whole label, since the highlighted start of a longer one is an element with that very text too.
    const whole = new RegExp(`^\\s*${row.replace(/[^\w\s]/g, "\\$&")}\\s*$`);
    const wanted = rows.filter({ has: this.page.locator(".label-name", { hasText: whole }) }).first();
    await eventually(async (briefly) => {
      if (summon !== undefined) {
        if (await this.page.locator(".quick-input-widget").isVisible()) {
          await this.page.keyboard.press("Escape");
        }
        await summon();
      }
      await this.page.locator(".quick-input-box input").fill(typed, briefly);
      await wanted.waitFor(briefly);
    });
    await wanted.click();
  }

  /** The list closes by itself when the file's problems change, so the whole gesture may be repeated. */
  async sourceAction(title: string): Promise<void> {
    const rows = this.page.locator(".action-widget .monaco-list-row");
    const wanted = rows.filter({ has: this.page.getByText(title, { exact: true }) });
    await eventually(async (briefly) => {
      await this.command("Source Action...");
      // The list ignores the pointer until that has moved.
      await wanted.hover({ ...briefly, force: true });
      await wanted.click(briefly);
    });
  }

  /** One after the other. */
  async press(...[key, ...later]: string[]): Promise<void> {
    if (key !== undefined) {
      await this.page.keyboard.press(key);
      await this.press(...later);
    }
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.page.locator(".quick-input-list", { hasText: new RegExp(`line ${line}\\b`, "i") }).waitFor();
    await this.page.keyboard.press("Enter");
    await this.cursorIsAt(line, column);
  }

  async cursorIsAt(line: number, column: number): Promise<void> {
    const position = new RegExp(`Ln ${line}, Col ${column}\\b`);
    await this.page.locator('[id="status.editor.selection"]', { hasText: position }).waitFor();
  }

  status(label: string): Locator {
    return this.page.locator(`.statusbar-item[aria-label*="${label}"]`);
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** The page of a rendered Markdown document. */
  preview(): Locator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("body");
  }

  async terminalShows(pattern: RegExp): Promise<void> {
    await eventually(async () => {
      const rows = await this.terminalRows().allTextContents();
      assert.match(rows.map((row) => row.replaceAll("\u00a0", " ").trimEnd()).join("\n"), pattern);
    });
  }

  async followTerminalLink(text: string, tooltip: string): Promise<void> {
    const { mouse, keyboard } = this.page;
    await eventually(async (briefly) => {
      const { x, y } = await this.terminalRows().filter({ hasText: text }).first().evaluate(middleOfText, text);
      await mouse.move(0, 0);
      await mouse.move(x, y, { steps: 3 });
      await this.page.locator(".monaco-hover:visible", { hasText: tooltip }).waitFor(briefly);
    });
    await keyboard.down("Control");
    await mouse.down();
    await mouse.up();
    await keyboard.up("Control");
  }

  private terminalRows(): Locator {
    return this.page.locator(".terminal-wrapper.active .xterm-rows > div");
  }
}

/** Runs in the page. */
function middleOfText(row: Element, text: string): { x: number; y: number } {
  const range = document.createRange();
  range.selectNodeContents(row);
  const box = range.getBoundingClientRect();
  const share = (row.textContent.indexOf(text) + text.length / 2) / row.textContent.length;
  return { x: box.left + box.width * share, y: box.top + box.height / 2 };
}

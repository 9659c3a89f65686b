/** One text editor, as it is drawn. */

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { eventually } from "./waiting";

export class Editor {
  constructor(readonly root: Locator) {}

  async shows(pattern: RegExp): Promise<void> {
    await eventually(async () => assert.match((await this.linesUnder(".view-line")).join("\n"), pattern));
  }

  /** The text of the lines on which something that matches `selector` is drawn, from the top. */
  linesUnder(selector: string): Promise<string[]> {
    return this.root.evaluate((root, wanted) => {
      const marks = [...root.querySelectorAll(wanted)].map((mark) => mark.getBoundingClientRect());
      return [...root.querySelectorAll(".lines-content > .view-lines > .view-line")]
        .map((line) => ({ box: line.getBoundingClientRect(), text: line.textContent.replaceAll("\u00a0", " ") }))
        .filter(({ box }) => marks.some((mark) => Math.abs(mark.bottom - box.bottom) < box.height / 2))
        .toSorted((a, b) => a.box.top - b.box.top)
        .map(({ text }) => text);
    }, selector);
  }

  /** The lines with a decoration from an extension behind them. */
  async markedLines(): Promise<string[]> {
    return (await this.linesUnder('.view-overlays [class*="TextEditorDecorationType"]')).map((line) => line.trim());
  }

  /** A piece of text in one colour. */
  token(text: string): Locator {
    return this.root.locator(".view-line > span > span", { hasText: text }).first();
  }

  colourOf(text: string): Promise<string> {
    return this.token(text).evaluate((token) => getComputedStyle(token).color);
  }

  lens(title: string): Locator {
    return this.root.locator(".codelens-decoration a", { hasText: new RegExp(`^${title}$`) });
  }

  /** Types over everything. VS Code indents and closes brackets only where its colouring has caught up. */
  async typingGives(keys: string, expected: string): Promise<void> {
    const { keyboard } = this.root.page();
    await eventually(async ({ timeout }) => {
      await keyboard.press("Control+a");
      await keyboard.press("Delete");
      await keyboard.type(keys, { delay: timeout / 50 });
      const lines = () => this.linesUnder(".view-line");
      await eventually(async () => assert.equal((await lines()).join("\n"), expected), timeout);
    });
  }

  /** Moves the cursor to the next place with that text. */
  async find(text: string): Promise<void> {
    const { keyboard } = this.root.page();
    await keyboard.press("Control+f");
    await this.root.getByRole("textbox", { name: "Find", exact: true }).fill(text);
    // A narrow pane hides the count.
    await this.root.locator(".matchesCount", { hasText: /\d+ of \d+/ }).waitFor({ state: "attached" });
    await keyboard.press("Escape");
  }

  /** Opens the hover at the cursor, and waits until it has that text. */
  hover(text: string | RegExp): Promise<Locator> {
    const { keyboard } = this.root.page();
    const hover = this.root.page().locator(".monaco-hover:visible", { hasText: text });
    return eventually(async (briefly) => {
      await keyboard.press("Escape");
      await keyboard.press("Control+k");
      await keyboard.press("Control+i");
      await hover.waitFor(briefly);
      return hover;
    });
  }
}

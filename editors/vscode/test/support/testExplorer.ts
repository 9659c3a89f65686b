/** The Testing view's tree. */

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { eventually } from "./waiting";
import type { Workbench } from "./workbench";

export class TestExplorer {
  private readonly rows: Locator;

  private constructor(code: Workbench) {
    this.rows = code.page.locator(".test-explorer .monaco-list-row");
  }

  static async open(code: Workbench): Promise<TestExplorer> {
    await code.command("Testing: Focus on Test Explorer View");
    return new TestExplorer(code);
  }

  row(label: string): Locator {
    return this.rows.filter({ hasText: label });
  }

  /** Unfolds everything, and waits for exactly these rows. Each is indented, and ends in its state if it has one. */
  async shows(...expected: string[]): Promise<void> {
    await eventually(async (briefly) => {
      const folded = this.rows.locator(".monaco-tl-twistie.collapsed");
      if ((await folded.count()) > 0) {
        await folded.first().click(briefly);
      }
      assert.deepEqual(await this.rows.evaluateAll(describeRows), expected);
    });
  }

  async hasState(label: string, state: string, briefly?: { timeout: number }): Promise<void> {
    await this.row(label).locator(`.codicon-testing-${state}-icon`).waitFor(briefly);
  }

  async hide(label: string): Promise<void> {
    const { keyboard } = this.rows.page();
    await this.row(label).click({ button: "right" });
    await this.rows.page().getByRole("menuitem", { name: "Hide Test" }).hover();
    await keyboard.press("Enter");
    await this.row(label).waitFor({ state: "detached" });
  }

  /** Clicks one of the buttons that a row shows under the pointer. */
  async click(label: string, button: string): Promise<void> {
    await eventually(async (briefly) => {
      await this.row(label).hover(briefly);
      await this.row(label).getByRole("button", { name: button, exact: true }).click(briefly);
    });
  }
}

/** Runs in the page. */
function describeRows(rows: Element[]): string[] {
  return rows
    .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
    .map((row) => {
      const indent = "  ".repeat(Number(row.ariaLevel) - 1);
      const label = [...(row.querySelector(".label")?.childNodes ?? [])].find((node) => node instanceof Text);
      const state = /testing-(\w+)-icon/.exec(row.querySelector(".computed-state")?.className ?? "")?.[1];
      return `${indent}${label?.textContent}${state && state !== "unset" ? `: ${state}` : ""}`;
    });
}

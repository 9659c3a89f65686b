/** Asks for a program's arguments, and offers those that its file was last given. */

import * as path from "node:path";
import * as vscode from "vscode";
import { splitArguments } from "./splitArguments";

export class ArgumentPrompt {
  constructor(private readonly memory: vscode.Memento) {}

  /** Undefined if the user cancels. */
  async ask(file: vscode.Uri): Promise<string[] | undefined> {
    const key = `arguments of ${file.toString()}`;
    const line = await vscode.window.showInputBox({
      title: `Run ${path.posix.basename(file.path)} with Arguments`,
      prompt: 'Put quotes around an argument that has spaces, such as "C:\\My Files\\a.txt".',
      value: this.memory.get<string>(key),
      // The user may go and copy a path.
      ignoreFocusOut: true,
      validateInput: (typed) => (splitArguments(typed) === undefined ? "A quote is not closed." : undefined),
    });
    if (line === undefined) {
      return undefined;
    }
    await this.memory.update(key, line || undefined);
    return splitArguments(line);
  }
}

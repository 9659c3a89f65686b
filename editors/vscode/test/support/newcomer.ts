/** The computer of someone who has only the `.vsix`, for the scenarios that install the toolchain. */

import * as fs from "node:fs";
import * as path from "node:path";
import { type Setup, writeFiles } from "./codeServer";
import { Mirror } from "./mirror";
import type { Workbench } from "./workbench";

export const OFFER = "The Xero toolchain was not found";
const PLANTED_MODULE = "import pathlib\npathlib.Path(__file__).with_name('planted-was-run').touch()\n";

export class Newcomer {
  readonly mirror = new Mirror();
  home = "";

  /** It has every program but Python and pip, and the opened folder has impostors of those. */
  readonly setup: Setup = {
    serverPath: "",
    // With no space, at which code-server's launcher would split it. The unit tests have one.
    homeName: "小明-",
    files: {
      "hello.xe": 'fn main() {\n    println("Hello, world!");\n}\n',
      python3: '#!/bin/sh\ntouch "$(dirname "$0")/planted-was-run"\n',
      "venv.py": PLANTED_MODULE,
      "pip.py": PLANTED_MODULE,
    },
    prepare: async (home) => {
      this.home = home;
      writeFiles(home, { ".profile": 'PATH=".:$HOME/bin"\n', ".bashrc": "PS1='$ '\nunset HISTFILE\n" });
      fs.mkdirSync(`${home}/bin`);
      for (const name of fs.readdirSync("/usr/bin").filter((each) => !/^(python|pip)/.test(each))) {
        fs.symlinkSync(`/usr/bin/${name}`, `${home}/bin/${name}`);
      }
      return { ...(await this.mirror.start()), PIP_USER: "1", PIP_TARGET: `${home}/elsewhere` };
    },
  };

  getPython(): void {
    fs.rmSync(`${this.home}/bin/python3`, { force: true });
    fs.symlinkSync("/usr/bin/python3", `${this.home}/bin/python3`);
  }

  get storage(): string {
    return path.join(this.home, "data/User/globalStorage/xero.xero");
  }

  stored(): string[] {
    return fs.existsSync(this.storage) ? fs.readdirSync(this.storage) : [];
  }
}

/** VS Code shows at most three toasts in 800 ms and hides the rest, so a click waits as long, as a reader would. */
export async function click(code: Workbench, notification: string, button: string): Promise<void> {
  await code.notification(notification).waitFor();
  await code.page.waitForTimeout(900);
  await code.notification(notification).getByRole("button", { name: button, exact: true }).click();
}

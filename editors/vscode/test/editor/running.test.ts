import assert from "node:assert/strict";
import { session } from "../support/session";

const GREET = `use xero::io;
while (true) {
    print("Name? ");
    if (io::read_line() is option::some(name)) println(f"Hello, {name}!");
    else break;
}
println("Goodbye.");
`;

const scenario = session("running", {
  files: {
    "greet.xe": GREET,
    "echo.xe": 'for (argument in xero::os::args()) println(f"<{argument}>");\n',
    "other.xe": 'println("other", xero::os::args().len());\n',
    "chatty.xe": `for (i in 0..1500) println(i);\n${GREET}`,
    "hello.xe": 'fn main() {\n    println("saved", 6 * 7);\n}\n',
    "endless.xe": 'fn main() {\n    println("waiting");\n    while (true) {}\n}\n',
    "flood.xe": 'fn main() {\n    while (true) { println("more and more and more"); }\n}\n',
    "fault.xe": 'fn main() {\n    print("before");\n    println(lists::third([1, 2]));\n}\n',
    "lists.xe": "fn third(items: array[=i32=]) -> i32 {\n    ## 😀 ## return items[2];\n}\n",
    "wrong.xe": "fn main() {\n    println(missing);\n}\n",
  },
});

scenario("the lens runs the unsaved buffer in the pane", async (code) => {
  const editor = await code.openSource("hello.xe");
  await code.goTo(2, 14);
  await code.page.keyboard.insertText("un");
  await editor.lens("Run").click();
  await code.terminalShows(/^unsaved 42\n\[exited with status 0\]/);
});

scenario("a run's results appear on their lines", async (code) => {
  const editor = await code.openSource("hello.xe");
  await code.command("Xero: Run");
  await editor.shows(/println.*;.*saved 42/);
});

scenario("Ctrl+C ends a run that the key started", async (code) => {
  await code.openSource("endless.xe");
  await code.page.keyboard.press("Control+F5");
  await code.terminalShows(/^waiting\n+$/);
  await code.page.keyboard.press("Control+c");
  await code.terminalShows(/^waiting\n\^C\n\[stopped\]/);
});

scenario("a program prompts, and reads what is typed until Ctrl+D", async (code) => {
  const { keyboard } = code.page;
  await code.openSource("greet.xe");
  await code.command("Xero: Run");
  await code.terminalShows(/^Name\?\n+$/);
  await keyboard.type("x".repeat(120));
  await keyboard.press("Control+u");
  await keyboard.press("Backspace");
  await keyboard.insertText("é你好");
  await code.terminalShows(/^Name\? é你好\n+$/);
  await keyboard.press("Backspace");
  await keyboard.type("a\n");
  await code.terminalShows(/^Name\? é你a\nHello, é你a!\nName\?\n+$/);
  await keyboard.press("Control+d");
  await code.terminalShows(/\nName\? Goodbye\.\n\[exited with status 0\]/);
});

scenario("the Stop lens ends a run that waits for input", async (code) => {
  const editor = await code.openSource("greet.xe");
  await editor.lens("Run").click();
  await code.terminalShows(/^Name\?\n+$/);
  await editor.lens("Stop").click();
  await code.terminalShows(/\[stopped\]/);
});

scenario("the pane edits a line with the arrow keys, and recalls earlier ones", async (code) => {
  const { keyboard } = code.page;
  await code.openSource("greet.xe");
  await keyboard.press("Control+F5");
  await code.terminalShows(/^Name\?\n+$/);
  await keyboard.type("x你好c");
  await code.press("ArrowLeft", "ArrowLeft", "b", "Home", "Delete", "a", "ArrowRight", "-", "End", "d");
  await code.terminalShows(/^Name\? a你-b好cd\n+$/);
  await code.press("ArrowLeft", "Enter", "z", "ArrowUp");
  await code.terminalShows(/^Name\? a你-b好cd\nHello, a你-b好cd!\nName\? a你-b好cd\n+$/);
  await code.press("ArrowDown", "Enter");
  await code.terminalShows(/\nName\? z\nHello, z!\n/);
  await keyboard.press("Control+F5");
  await code.terminalShows(/^Name\?\n+$/);
  await keyboard.press("ArrowUp");
  await code.terminalShows(/^Name\? z\n+$/);
  await keyboard.press("Control+c");
});

scenario("a line of wide characters is edited where it wraps, below much output", async (code) => {
  await code.openSource("chatty.xe");
  await code.page.keyboard.press("Control+F5");
  await code.terminalShows(/1499\nName\?\n*$/);
  await code.page.keyboard.type(`${"宽".repeat(90)}.`);
  await code.press("Home", "a", "Delete", "End", "Backspace", "b");
  await code.terminalShows(/1499\nName\? a(宽\n?){89}b\n*$/);
  await code.press("Control+u", "c", "Enter");
  await code.terminalShows(/1499\nName\? c\nHello, c!\n/);
  await code.page.keyboard.press("Control+c");
});

scenario("the keys that run and stop work in the pane, and the Stop lens keeps up", async (code) => {
  const editor = await code.openSource("endless.xe");
  const round = async () => {
    await code.page.keyboard.press("Control+F5");
    await code.terminalShows(/^waiting\n+$/);
    await editor.lens("Stop").waitFor();
    await code.page.keyboard.press("Shift+F5");
    await code.terminalShows(/^waiting\n\[stopped\]/);
    await editor.lens("Stop").waitFor({ state: "detached" });
  };
  await round();
  await round();
  await code.page.keyboard.press("Control+1");
  await round();
  assert.equal(await code.page.locator(".monaco-dialog-box").count(), 0);
});

scenario("arguments are asked for, and remembered for each file", async (code) => {
  const { keyboard } = code.page;
  const typed = String.raw`-n "C:\My Files\" 你好`;
  const prompt = async (file: string) => {
    await code.openSource(file);
    await code.command("Xero: Run with Arguments");
    await code.page.getByText(`Run ${file} with Arguments`, { exact: true }).waitFor();
    return code.page.locator(".quick-input-box input:focus").inputValue();
  };
  await prompt("echo.xe");
  await keyboard.type(`${typed}\n`);
  await code.terminalShows(/^<-n>\n<C:\\My Files\\>\n<你好>\n\[exited/);
  assert.equal(await prompt("other.xe"), "");
  await keyboard.type('"open');
  await code.page.getByText("A quote is not closed.").first().waitFor();
  await keyboard.type(' and shut"\n');
  await code.terminalShows(/^other 1\n/);
  assert.equal(await prompt("echo.xe"), typed);
  await keyboard.press("Escape");
});

scenario("a task runs the active file, which reads what is typed", async (code) => {
  await code.openSource("greet.xe");
  await code.command("Tasks: Run Task");
  await code.pick("xero", "xero");
  await code.pick("run the active", "xero: run the active file");
  await code.terminalShows(/Name\?/);
  await code.page.keyboard.type("task\n");
  await code.terminalShows(/Hello, task!/);
  await code.page.keyboard.press("Control+d");
  await code.terminalShows(/Goodbye/);
});

scenario("the title buttons start and stop a flood", async (code) => {
  await code.openSource("flood.xe");
  const buttons = code.page.locator(".editor-actions");
  await buttons.getByRole("button", { name: /^Run/ }).click();
  await code.terminalShows(/(more and more and more\n){5}/);
  await buttons.getByRole("button", { name: /^Stop/ }).click();
  await code.terminalShows(/\[stopped\]/);
  await buttons.getByRole("button", { name: /^Stop/ }).waitFor({ state: "detached" });
});

scenario("a fault links to its place and its explanation", async (code) => {
  await code.openSource("fault.xe");
  await code.command("Xero: Run");
  await code.terminalShows(/^before\nlists\.xe:2:20: runtime error\[index-out-of-range\][^]*status 101/);
  await code.followTerminalLink("lists.xe:2:20", "Go to this place");
  await code.editor("lists.xe").shows(/fn third/);
  await code.page.keyboard.insertText("HERE");
  await code.editor("lists.xe").shows(/return HEREitems/);
  await code.followTerminalLink("index-out-of-range", "Explain this error");
  await code.preview().getByRole("heading", { name: "index-out-of-range" }).waitFor();
});

scenario("a compile error appears in the pane", async (code) => {
  await code.openSource("wrong.xe");
  await code.command("Xero: Run");
  await code.terminalShows(/^error\[undefined-name\][^]*status 1\]/);
  await code.followTerminalLink("wrong.xe:2:13", "Go to this place");
  await code.cursorIsAt(2, 13);
});

scenario("an untitled buffer is checked and run", async (code) => {
  await code.command("File: New Untitled Text File");
  const editor = code.editor("Untitled-1");
  await editor.root.waitFor();
  await code.command("Change Language Mode");
  await code.pick("Xero", "Xero");
  await code.status("xero-lsp is running").waitFor();
  await code.page.keyboard.insertText('println("unnamed"); panic("enough")');
  await editor.root.locator(".squiggly-error").waitFor();
  await code.page.keyboard.insertText(";");
  await code.command("Xero: Run");
  await code.terminalShows(/^unnamed\n.*Untitled-1:1:21: runtime error.*enough/);
  await code.followTerminalLink("Untitled-1:1:21", "Go to this place");
  await code.cursorIsAt(1, 21);
});

scenario("restarting the server ends its runs, and it serves again", async (code) => {
  await code.openSource("endless.xe");
  await code.command("Xero: Run");
  await code.terminalShows(/^waiting\n+$/);
  await code.command("Xero: Restart Server");
  await code.terminalShows(/\[(stopped|failed: .*)\]/);
  const editor = await code.openSource("hello.xe");
  await editor.lens("Run").click();
  await code.terminalShows(/^saved 42\n/);
});

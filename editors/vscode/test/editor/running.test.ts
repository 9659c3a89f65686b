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

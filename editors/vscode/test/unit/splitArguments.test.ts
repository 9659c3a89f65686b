import assert from "node:assert/strict";
import { test } from "node:test";
import { splitArguments } from "../../src/run/splitArguments";

const CASES: [string, string[] | undefined][] = [
  ["  ", []],
  ["a \t你好\u3000b ", ["a", "你好", "b"]],
  [
    String.raw`C:\new\a.txt \\host\share "C:\My Files\" x`,
    ["C:\\new\\a.txt", "\\\\host\\share", "C:\\My Files\\", "x"],
  ],
  [`--name="a b" "" ''`, ["--name=a b", "", ""]],
  [`"say ""hi""" 'say "hi"' it's`, ['say "hi"', 'say "hi"', "it's"]],
  ["“我的 文件” 他说“好”", ["我的 文件", "他说“好”"]],
  ["$HOME %PATH% * > a", ["$HOME", "%PATH%", "*", ">", "a"]],
  ['a"b', undefined],
  ["a 'b", undefined],
  ["“b", undefined],
];

for (const [line, expected] of CASES) {
  void test(`the arguments of ${JSON.stringify(line)}`, () => assert.deepEqual(splitArguments(line), expected));
}

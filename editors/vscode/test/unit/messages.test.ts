import assert from "node:assert/strict";
import { test } from "node:test";
import { removeLinks, withoutLinks } from "../../src/messages";

const LINK = "[a](command:b)";
const TEXT = "[a] (command:b)";

test("a link of any scheme is broken", () => {
  assert.equal(withoutLinks(`${LINK}${LINK}`), TEXT + TEXT);
  assert.equal(withoutLinks('[a](HTTPS://b "c") [[d]](file:e)'), '[a] (HTTPS://b "c") [[d]] (file:e)');
});

test("code that is no link stays as it is", () => {
  const code = "table[0](x) + table[1](width: 2) + make[=i32=]()";
  assert.equal(withoutLinks(code), code);
});

test("what may be shown of a message loses its links", () => {
  for (const shape of [
    (text: string) => ({ error: { message: text, data: text } }),
    (text: string) => ({ method: "window/showMessage", params: { message: text } }),
    (text: string) => ({ method: "window/showMessageRequest", params: { message: text } }),
    (text: string) => ({ method: "$/progress", params: { value: { title: text, message: text } } }),
  ]) {
    const message = shape(LINK);
    removeLinks(message);
    assert.deepEqual(message, shape(TEXT));
  }
});

test("other messages stay as they are", () => {
  const message = { method: "window/logMessage", params: { message: LINK } };
  removeLinks(message);
  assert.equal(message.params.message, LINK);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { LineMap } from "../../src/listing/lineMap";

const map = new LineMap({
  text: "@data\n\ndefine f {\n  a\n  b\n  c\n}\n\ndefine support",
  lines: [null, null, null, 0, 4, 0, null, null, null],
});

void test("source lines match all that comes from them", () => {
  assert.deepEqual(map.matchSource(0, 0), { source: [0], listing: [3, 5] });
  assert.deepEqual(map.matchSource(1, 9), { source: [4], listing: [4] });
});

void test("a line of the listing matches its origin and its fellows", () => {
  assert.deepEqual(map.matchListing(5, 5), { source: [0], listing: [3, 5] });
  assert.deepEqual(map.matchListing(6, 8), { source: [], listing: [] });
});

void test("the user's code starts at its function's header, or at the top if there is none", () => {
  assert.equal(map.startOfUserCode(), 2);
  assert.equal(new LineMap({ text: "a\n\nb", lines: [null, null, null] }).startOfUserCode(), 0);
});

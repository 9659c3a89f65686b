import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { Relay } from "../../src/debug/relay";
import { writeFiles } from "../support/codeServer";

type Message = DebugProtocol.Event & DebugProtocol.Response;

const root = fs.mkdtempSync(path.join(os.tmpdir(), "xero relay "));
after(() => fs.rmSync(root, { recursive: true }));

void test("messages are numbered in order, with those that the relay adds when the adapter ends", async () => {
  const event = JSON.stringify({ seq: 7, type: "event", event: "initialized" });
  const frame = String.raw`Content-Length: ${event.length}\r\n\r\n${event}`;
  writeFiles(root, { adapter: `#!/bin/sh\nprintf '${frame}'\nread -r _` });
  const relay = new Relay(path.join(root, "adapter"), root);
  const seen: Message[] = [];
  await new Promise<void>((resolve) => {
    relay.onDidSendMessage((message) => {
      seen.push(message as Message);
      if (seen.length === 1) {
        relay.handleMessage({ seq: 1, type: "request", command: "threads" });
      } else if (seen.length === 3) {
        resolve();
      }
    });
  });
  relay.dispose();
  assert.deepEqual(
    seen.map((message) => [message.seq, message.event ?? message.command, message.success]),
    [
      [1, "initialized", undefined],
      [2, "threads", false],
      [3, "terminated", undefined],
    ],
  );
});

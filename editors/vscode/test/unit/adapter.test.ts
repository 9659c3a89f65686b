/** Drives `xero-dap` with the protocol's reference client. */

import assert from "node:assert/strict";
import * as os from "node:os";
import * as path from "node:path";
import { test, type TestContext } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { programIn } from "../../src/server/discovery";
import { PATIENCE_MS } from "../support/waiting";

const PROGRAM = path.join(os.tmpdir(), "never saved 文件.xe");
const THREAD = { threadId: 1 };
const DIVIDES = `fn main() {
    parts := [4, 2];
    parts[1] -= 2;
    println("dividing");
    println(parts[0] / parts[1]);
}
`;

async function start(context: TestContext): Promise<DebugClient> {
  const client = new DebugClient(programIn(path.resolve("../../.venv"), "xero-dap"), "--stdio", "xero");
  client.defaultTimeout = PATIENCE_MS;
  await client.start();
  context.after(() => client.stop());
  return client;
}

function launchOf(text: string): object {
  return { program: PROGRAM, buffers: { [PROGRAM]: text } };
}

/** The client's own waits leave their timers running, which would hold up the end of the tests. */
function next(client: DebugClient, event: string): Promise<DebugProtocol.Event> {
  return new Promise((resolve) => client.once(event, resolve));
}

async function stopAfter(client: DebugClient, request: Promise<unknown>): Promise<[string, number | undefined]> {
  const [stopped] = await Promise.all([next(client, "stopped"), request]);
  return [stopped.body.reason, (await client.stackTraceRequest(THREAD)).body.stackFrames[0]?.line];
}

async function valueOf(client: DebugClient, expression: string): Promise<string> {
  return (await client.evaluateRequest({ expression, context: "watch" })).body.result;
}

void test("a session goes from a breakpoint to a fault, and back to its cause", { timeout: PATIENCE_MS }, async (t) => {
  const client = await start(t);
  let printed = "";
  client.on("output", ({ body }) => (printed += body.category === "stdout" ? body.output : ""));
  await client.launch(launchOf(DIVIDES));
  await client.setBreakpointsRequest({ source: { path: PROGRAM }, breakpoints: [{ line: 3 }] });
  assert.deepEqual(await stopAfter(client, client.configurationDoneRequest()), ["breakpoint", 3]);
  assert.deepEqual(await stopAfter(client, client.nextRequest(THREAD)), ["step", 4]);
  assert.deepEqual(await stopAfter(client, client.continueRequest(THREAD)), ["exception", 5]);
  assert.equal((await client.exceptionInfoRequest(THREAD)).body.exceptionId, "division-by-zero");
  assert.equal(await valueOf(client, "parts"), "[4, 0]");

  await client.setBreakpointsRequest({ source: { path: PROGRAM }, breakpoints: [] });
  const back = client.customRequest("xero/lastChange", { name: "parts[1]" });
  assert.deepEqual(await stopAfter(client, back), ["data breakpoint", 3]);
  assert.equal(await valueOf(client, "parts"), "[4, 2]");
  assert.deepEqual(await stopAfter(client, client.stepBackRequest(THREAD)), ["step", 2]);

  assert.deepEqual(await stopAfter(client, client.continueRequest(THREAD)), ["exception", 5]);
  const [exited] = await Promise.all([next(client, "exited"), client.continueRequest(THREAD)]);
  assert.deepEqual([exited.body.exitCode, printed], [101, "dividing\n"]);
});

void test("compile errors fail the launch", { timeout: PATIENCE_MS }, async (t) => {
  const client = await start(t);
  await assert.rejects(client.launch(launchOf("println(missing);\n")), /error\[undefined-name\]/);
});

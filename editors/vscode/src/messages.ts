/** Text for notifications. Knows nothing of VS Code. */

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function firstLineOf(text: string): string {
  return text.split("\n", 1).join();
}

/**
 * A notification turns `[label](command:...)` into a link, which a quoted path or line of code must not become. It has
 * no escapes, so a space breaks the pattern. A call such as `table[0](x)` is no link, and stays as it is.
 */
export function withoutLinks(text: string): string {
  return text.replace(/\](?=\([a-z][a-z\d+.-]*:\S)/gi, "] ");
}

/** As much of a JSON-RPC message as may be shown. */
export interface Incoming {
  method?: string;
  params?: { message?: unknown; value?: { title?: unknown; message?: unknown } };
  error?: { message?: unknown; data?: unknown };
}

/** Takes the links out of every part of a server's message that the client library or VS Code may show. */
export function removeLinks({ method, params, error }: Incoming): void {
  removeLinksAt(error, "message", "data");
  if (method === "window/showMessage" || method === "window/showMessageRequest") {
    removeLinksAt(params, "message");
  } else if (method === "$/progress") {
    removeLinksAt(params?.value, "title", "message");
  }
}

function removeLinksAt(holder: Record<string, unknown> | undefined, ...keys: string[]): void {
  for (const key of keys) {
    const text = holder?.[key];
    if (holder && typeof text === "string") {
      holder[key] = withoutLinks(text);
    }
  }
}

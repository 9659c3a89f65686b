export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[label](command:...)` into a link, which a quoted path or line of code must not become. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

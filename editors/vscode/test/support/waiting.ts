import { setTimeout as delay } from "node:timers/promises";

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.XERO_TEST_PATIENCE_MS ?? 180_000);
const POLL_MS = 100;
const FIRST_ATTEMPT_MS = 3000;

/**
 * Repeats `attempt` until it does not throw. VS Code may drop a gesture, such as a hover while it redraws, so the
 * attempt is told how long to wait for its effect. That grows, or a busy machine would fail every time.
 */
export async function eventually<T>(
  attempt: (briefly: { timeout: number }) => Promise<T> | T,
  patience = PATIENCE_MS,
  start = Date.now(),
): Promise<T> {
  try {
    return await attempt({ timeout: Math.max(FIRST_ATTEMPT_MS, Date.now() - start) });
  } catch (error) {
    if (Date.now() > start + patience) {
      throw error;
    }
    await delay(POLL_MS);
    return eventually(attempt, patience, start);
  }
}

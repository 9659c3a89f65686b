import { setTimeout as delay } from "node:timers/promises";

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.XERO_TEST_PATIENCE_MS ?? 90_000);
const POLL_MS = 100;

/** Repeats `attempt` until it does not throw. */
export async function eventually<T>(attempt: () => Promise<T> | T, deadline = Date.now() + PATIENCE_MS): Promise<T> {
  try {
    return await attempt();
  } catch (error) {
    if (Date.now() > deadline) {
      throw error;
    }
    await delay(POLL_MS);
    return eventually(attempt, deadline);
  }
}

/** For one attempt at a gesture that VS Code may drop, such as a hover while it redraws. */
export const ONE_ATTEMPT = { timeout: 3000 };

/** Which lines of a listing come from which lines of its source. Lines count from 0. Knows nothing of VS Code. */

import type { Emitted } from "../server/protocol";

export interface Match {
  source: number[];
  listing: number[];
}

export class LineMap {
  constructor(private readonly emitted: Emitted) {}

  matchSource(first: number, last: number): Match {
    return this.match((line) => first <= line && line <= last);
  }

  /** Includes the other lines of the listing that come from the same source lines. */
  matchListing(first: number, last: number): Match {
    const origins = new Set(this.emitted.lines.slice(first, last + 1));
    return this.match((line) => origins.has(line));
  }

  /** Where the first of the user's functions starts. A blank line precedes each function. */
  startOfUserCode(): number {
    const firstMapped = this.emitted.lines.findIndex((origin) => origin !== null);
    return this.emitted.text.split("\n", Math.max(firstMapped, 0)).lastIndexOf("") + 1;
  }

  private match(isWanted: (sourceLine: number) => boolean): Match {
    const source = new Set<number>();
    const listing: number[] = [];
    this.emitted.lines.forEach((origin, line) => {
      if (origin !== null && isWanted(origin)) {
        source.add(origin);
        listing.push(line);
      }
    });
    return { source: [...source], listing };
  }
}

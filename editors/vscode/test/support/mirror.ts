/** A package mirror on loopback, with the wheels that `scripts/test-editors` has put in `dist/test-wheels/`. */

import { once } from "node:events";
import * as fs from "node:fs";
import * as http from "node:http";
import type { AddressInfo } from "node:net";
import * as os from "node:os";
import * as path from "node:path";

const WHEELS = path.resolve("dist/test-wheels");

export class Mirror {
  state: "up" | "unreachable" | "stalled" = "up";
  requests = 0;
  private readonly server = http.createServer((request, response) => this.answer(request.url ?? "", response));

  /** Gives the variables that point pip at it, and at nothing else. */
  async start(): Promise<Record<string, string>> {
    await once(this.server.listen(0, "127.0.0.1").unref(), "listening");
    return {
      PIP_CONFIG_FILE: os.devNull,
      PIP_NO_INDEX: "1",
      PIP_FIND_LINKS: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`,
      PIP_RETRIES: "1",
      PIP_TIMEOUT: "600",
    };
  }

  private answer(url: string, response: http.ServerResponse): void {
    this.requests += 1;
    if (this.state === "unreachable") {
      response.destroy();
    } else if (this.state === "up" && url === "/") {
      const links = fs.readdirSync(WHEELS).map((name) => `<a href="${name}">${name}</a>`);
      response.setHeader("Content-Type", "text/html").end(`<!DOCTYPE html>${links.join("")}`);
    } else if (this.state === "up") {
      const wheel = path.join(WHEELS, path.basename(url));
      fs.createReadStream(wheel).pipe(response.setHeader("Content-Length", fs.statSync(wheel).size));
    }
  }
}

/** Installs the toolchain's wheel into a new virtual environment, wholly or not at all. Knows nothing of VS Code. */

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import { programIn } from "../server/discovery";
import { lastLineOf, noPython, noVenv, type Obstacle, obstacleInPip, obstacleOf } from "./obstacles";
import { findPythons, type Python } from "./pythons";
import { type Job, runStep } from "./steps";
import { remove, type Storage } from "./storage";

export interface Order extends Omit<Job, "scratch"> {
  wheel: string;
  withLinker: boolean;
  report(step: string): void;
}

const PIP_FLAGS = [
  "--only-binary=:all:",
  "--no-input",
  "--no-color",
  "--progress-bar=off",
  "--disable-pip-version-check",
];

export function digestOf(wheel: string): string {
  return createHash("sha256").update(fs.readFileSync(wheel)).digest("hex");
}

/** Tries one Python after another. What it throws tells the user what to do. */
export async function install(storage: Storage, order: Order): Promise<void> {
  const digest = digestOf(order.wheel);
  const name = storage.create();
  const folder = storage.folderOf(name);
  const job = { ...order, scratch: path.join(folder, "tmp") };
  try {
    fs.mkdirSync(job.scratch);
    order.report("looking for Python");
    let nearest = noPython();
    for await (const python of findPythons(job)) {
      const obstacle = obstacleOf(python) ?? (await installWith(python, folder, job));
      if (obstacle === undefined) {
        await remove(job.scratch);
        storage.makeCurrent({ name, digest, python: python.executable });
        return;
      }
      order.log(obstacle.message);
      nearest = obstacle.nearness > nearest.nearness ? obstacle : nearest;
      const leftovers = fs.readdirSync(folder).map((entry) => path.join(folder, entry));
      await Promise.all(leftovers.filter((entry) => entry !== job.scratch).map(remove));
    }
    throw new Error(nearest.message);
  } catch (error) {
    await storage.discard(name);
    throw error;
  }
}

async function installWith(python: Python, folder: string, job: Order & Job): Promise<Obstacle | undefined> {
  job.report(`making an environment with Python ${python.version.join(".")}`);
  if (!(await runStep([python.executable, "-m", "venv", folder], job)).isSuccess) {
    return noVenv(python);
  }

  job.report("downloading packages");
  const log = (line: string) => {
    job.log(line);
    const download = /^\s*Downloading (?:\S*\/)?(\w+)-\S+\.whl (\(.+\))/.exec(line);
    if (download !== null) {
      job.report(`downloading ${download[1]} ${download[2]}`);
    } else if (line.startsWith("Installing collected packages")) {
      job.report("unpacking packages");
    }
  };
  // pip's configuration says where packages come from, but not where these go.
  const destination = ["--no-user", "--target=", `--prefix=${folder}`];
  const command = [programIn(folder, "python"), "-m", "pip", "install", ...destination, ...PIP_FLAGS];
  const wanted = job.withLinker ? `${job.wheel}[link]` : job.wheel;
  const pip = await runStep([...command, wanted], { ...job, log });
  if (!pip.isSuccess) {
    return obstacleInPip(python, pip.output);
  }

  job.report("running a first program");
  const program = path.join(job.scratch, "first.xe");
  fs.writeFileSync(program, "fn main() {}\n");
  const trial = await runStep([programIn(folder, "xero"), "run", program], job);
  const message = `Xero cannot run a program with ${python.executable}: ${lastLineOf(trial.output)}`;
  return trial.isSuccess ? undefined : { nearness: 4, message };
}

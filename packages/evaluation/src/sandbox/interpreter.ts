// What the sandbox must see of the machine for a Python to start.
import { execFile } from "node:child_process";
import { readlink } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { codeOf, distinct, messageOf, VitalError } from "@vital/model";

interface Link {
  path: string;
  target: string;
}

export interface Interpreter {
  executable: string;
  folders: string[];
  /** Those that lead from the executable to the real file. Some may lie outside the folders, as in `~/.local/bin`. */
  links: Link[];
}

async function linksFrom(path: string): Promise<Link[]> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? [] : [{ path, target }, ...(await linksFrom(resolve(dirname(path), target)))];
}

export async function findInterpreter(python: string): Promise<Interpreter> {
  const question = "import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";
  try {
    // Isolated, so that it imports nothing from the working folder.
    const { stdout } = await promisify(execFile)(python, ["-I", "-c", question]);
    // Python keeps a `..`, which would lead through a folder that the sandbox lacks.
    const [executable = "", ...folders] = (JSON.parse(stdout) as string[]).map((path) => resolve(path));
    return {
      executable,
      folders: distinct(folders).filter((folder) => folder !== "/"),
      links: await linksFrom(executable),
    };
  } catch (cause) {
    const why = codeOf(cause) ?? messageOf(cause);
    throw new VitalError("usage", `Cannot run ${python} (${why}). Give --python a Python 3 interpreter.`, { cause });
  }
}

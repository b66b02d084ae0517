// How the sandbox starts Python.
import { execFile } from "node:child_process";
import { readlink } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { codeOf, distinct, messageOf, VitalError } from "@vital/model";
import type { Runtime } from "../../sandbox.ts";

/**
 * Runs inside the sandbox. It sets limits that the tests cannot raise again, and writes the token only once they have
 * all ended, so that code which exits early with status 0 does not pass.
 */
const HARNESS = `
import json, os, resource, sys, traceback, types

def main():
    job = json.load(sys.stdin)
    for name, most in job["limits"].items():
        resource.setrlimit(getattr(resource, name), (most, most))
    sys.path[:1] = job["paths"]
    module = sys.modules["check"] = types.ModuleType("check")
    try:
        exec(compile(job["script"], "check", "exec"), vars(module))
        for name in job["calls"]:
            getattr(module, name)()
    except BaseException as error:
        os.write(3, traceback.format_exception_only(type(error), error)[-1].encode(errors="replace"))
        os._exit(1)
    os.write(3, job["token"].encode())
    os._exit(0)

main()
`;

const VARIABLES = {
  PYTHONHASHSEED: "0",
  PYTHONDONTWRITEBYTECODE: "1",
  // Each thread would reserve memory, which counts against the limit.
  OPENBLAS_NUM_THREADS: "1",
};

async function linksFrom(path: string): Promise<Runtime["links"]> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? [] : [{ path, target }, ...(await linksFrom(resolve(dirname(path), target)))];
}

export async function pythonRuntime(python: string): Promise<Runtime> {
  const question = "import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))";
  try {
    // Isolated, so that it imports nothing from the working folder.
    const { stdout } = await promisify(execFile)(python, ["-I", "-c", question]);
    // Python keeps a `..`, which would lead through a folder that the sandbox lacks.
    const [executable = "", ...folders] = (JSON.parse(stdout) as string[]).map((path) => resolve(path));
    return {
      command: [executable, "-c", HARNESS],
      variables: VARIABLES,
      folders: distinct(folders).filter((folder) => folder !== "/"),
      links: await linksFrom(executable),
    };
  } catch (cause) {
    const why = codeOf(cause) ?? messageOf(cause);
    throw new VitalError("usage", `Cannot run ${python} (${why}). Give --python a Python 3 interpreter.`, { cause });
  }
}

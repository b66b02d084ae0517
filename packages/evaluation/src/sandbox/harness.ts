/**
 * Runs inside the sandbox. It sets limits that the tests cannot raise again, and writes the token only once they have
 * all ended, so that code which exits early with status 0 does not pass.
 */
export const HARNESS = `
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

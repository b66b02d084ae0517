import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { workspace } from "@vital/testing/workspace";
import { afterAll, beforeAll } from "vitest";

export const SLUICE = `def open_sluice(level, gates):
    pressure = measure_pressure(level, gates.width)
    flow = pressure / gates.count
    return flow
`;
export const DRAIN = `def drain_reservoir(valves):
    for valve in valves.by_height():
        valve.release(slowly=True, alarm="downstream villages")
`;
const INSPECT = `def inspect(wall):
    cracks = wall.scan(depth=3)
    return len(cracks)
`;
const STEADY = "def steady():\n    return 1\n";
const PUMP = `class Pump:
    def prime(self):
        self.fill()
        rv = self.dispatch_request()
        return rv
`;
const LATER_PUMP = PUMP.replace(
  "        self.fill()\n",
  '        warn(\n            "filling is"\n            " automatic"\n        )\n',
);

/** Between `v1.0.0` and the head, one function is renamed and moved, one is removed, one is edited twice, and one stays. */
function evolve(space, folder) {
  const step = (message, files) => {
    for (const [path, text] of Object.entries(files)) {
      if (text === null) rmSync(join(space.root, "app", folder, path));
      else space.write(`app/${folder}${path}`, text);
    }
    space.commit("app", message);
  };
  const file = (...parts) => parts.join("\n\n");
  step("Start", {
    "works/dam.py": file(SLUICE, DRAIN),
    "works/wall.py": file(STEADY, INSPECT),
    "works/pump.py": PUMP,
    "works/still.py": "def still():\n    return 0\n",
  });
  space.git("app", "tag", "-am", "First", "v1.0.0");
  step("Rename (#2)", { "works/dam.py": file(SLUICE.replace("open_sluice", "raise_gate"), DRAIN) });
  step("Scan deeper (#3)", { "works/wall.py": file("import os\n", STEADY, INSPECT.replace("3", "9")) });
  space.git("app", "tag", "v1.1.0");
  step("Stop draining (#4)", { "works/dam.py": SLUICE.replace("open_sluice", "raise_gate") });
  step("Move (#5)", {
    "works/dam.py": null,
    "works/gate.py": `import math\n\n\n${SLUICE.replace("open_sluice", "raise_gate")}`,
  });
  step("Reformat", { "works/wall.py": file("import os\n", STEADY, INSPECT.replace("=3", " = 9")) });
  step("Count once", {
    "works/wall.py": file("import os\n", STEADY, INSPECT.replace("=3", " = 9").replace("(cracks)", "(set(cracks))")),
  });
  step("Pass the context", {
    "works/pump.py": LATER_PUMP.replace("request()", "request(ctx)"),
    "works/new.py": "def novelty():\n    pass\n",
  });
  space.git("app", "remote", "add", "origin", "git@github.com:acme/app.git");
}

/** Call it at the top of a test file. The function that it gives makes a copy of the repo, which is not yet indexed. */
export function damRepo(folder = "") {
  const template = workspace({}, afterAll);
  beforeAll(() => evolve(template, folder));
  return () => {
    const space = workspace();
    cpSync(join(template.root, "app"), join(space.root, "app"), { recursive: true });
    return {
      ...space,
      url: pathToFileURL(join(space.root, "app")).href,
      hashOf: (ref) => space.git("app", "rev-parse", `${ref}^{commit}`),
    };
  };
}

export const traceOf = (...frames) =>
  `Traceback (most recent call last):\n${frames.map(([path, line, name, code]) => `  File "/srv/works/${path}", line ${line}, in ${name}\n    ${code}\n`).join("")}ValueError\n`;

export const FRAMES = {
  sluice: ["dam.py", 3, "open_sluice", "flow = pressure / gates.count"],
  drain: ["dam.py", 9, "drain_reservoir", 'valve.release(slowly=True, alarm="downstream villages")'],
  inspect: ["wall.py", 6, "inspect", "cracks = wall.scan(depth=3)"],
  steady: ["wall.py", 2, "steady", "return 1"],
  prime: ["pump.py", 4, "prime", "rv = self.dispatch_request()"],
  still: ["still.py", 2, "still", "return 0"],
};

export const subjects = (commits) => commits.map(({ subject }) => subject);

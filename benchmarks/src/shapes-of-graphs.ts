// Repos whose graph is very wide or very deep.
import { check, checksOfCall, type File, lines, refusal, type Shape, scaled, times } from "./shape.ts";

const SAME_NAME_COUNT = scaled(20_000);
const FILES = scaled(5000);
const CALLERS = scaled(50_000);
const IN_A_FILE = 100;
const LAST = FILES - 1;

const ADDITION = {
  h: "int added(void) { return 0; }\n",
  go: "func Added() {}\n",
  java: "class Added {}\n",
  py: "def added():\n    pass\n",
  ts: "export function added() {}\n",
};

const GO_MODULE: File = ["go.mod", "module example.com/r\n"];

/** `make` is given a number for each of the things, a hundred to a file. */
const inHundreds = (
  count: number,
  pathOf: (file: number) => string,
  head: string,
  make: (n: number) => string,
): File[] =>
  times(Math.ceil(count / IN_A_FILE), (file) => [
    pathOf(file),
    head + lines(IN_A_FILE, (n) => make(file * IN_A_FILE + n)),
  ]);

const SAME_NAME_SHAPES: Record<string, () => Shape> = {
  "same-name-files": () => ({
    files: [
      ...times(SAME_NAME_COUNT, (n): File => [`p${n}/index.ts`, `export function run() {\n  return ${n};\n}\n`]),
      ["main.ts", 'import { run } from "./p1";\nexport function start() {\n  run();\n}\n'],
    ],
    addition: ADDITION.ts,
    checks: [
      ...checksOfCall("r/main.ts#start", "r/p1/index.ts#run"),
      refusal(["show", "run"], "Give an id"),
      refusal(["show", "index.ts:1"], "several files"),
      check(["show", `p${SAME_NAME_COUNT - 1}.run`], `return ${SAME_NAME_COUNT - 1};`),
      check(
        ["provenance", "--text", "-"],
        "r/p1/index.ts",
        lines(400, (n) => `    at run (/app/p${n}/index.ts:2:3)`),
      ),
      check(
        ["allocate", "--query", "run"],
        "return 1;",
        lines(1000, (n) => `/app/p${n}/index.ts:2:  return ${n};`),
      ),
    ],
  }),
  "same-name-functions": () => ({
    files: [["a.py", `def start():\n    run()\n${lines(SAME_NAME_COUNT, (n) => `def run():\n    return ${n}`)}`]],
    addition: ADDITION.py,
    checks: [
      ...checksOfCall("r/a.py#start", "r/a.py#run"),
      check(["impact", "r/a.py", "--json"], "targets"),
      check(
        ["provenance", "--text", "-"],
        "run",
        lines(400, (n) => `  File "/app/a.py", line ${2 * n + 4}, in run`),
      ),
      check(["provenance", `r/a.py:1-${2 * SAME_NAME_COUNT}`], "run"),
      check(["allocate", "--query", "run"], "return", '{"path":"a.py"}'),
    ],
  }),
  "same-name-methods": () => ({
    files: [
      ["p/Job.java", "package p;\ninterface Job { void run(); }\n"],
      ["p/Main.java", "package p;\nclass Main { void start(Job job) { job.run(); } }\n"],
      ...inHundreds(
        SAME_NAME_COUNT,
        (n) => `p/Jobs${n}.java`,
        "package p;\n",
        (n) => `class Job${n} implements Job { public void run() { new Main().start(this); } }`,
      ),
    ],
    addition: ADDITION.java,
    checks: [
      ...checksOfCall("r/p/Main.java#Main.start(Job)", "r/p/Job.java#Job.run()"),
      refusal(["callers", "run"], "Give an id"),
    ],
  }),
  "same-name-definitions": () => ({
    files: [
      ["run.h", "int run(void);\n"],
      ["main.c", '#include "run.h"\nint start(void) { return run(); }\nint run(void) { return 0; }\n'],
      ...times(
        FILES,
        (n): File => [
          `p${n}/run.c`,
          `#include "run.h"\nint run(void) { return ${n}; }\nint main(void) { return run(); }\n`,
        ],
      ),
    ],
    addition: ADDITION.h,
    checks: checksOfCall("r/main.c#start", "r/main.c#run"),
  }),
  "same-name-types": () => ({
    files: times(FILES, (n): File[] => [
      [`m${n}/p/Job.java`, "package p;\nclass Job { static void run() {} }\n"],
      [`m${n}/p/Main.java`, "package p;\nclass Main { void start() { Job.run(); } }\n"],
    ]).flat(),
    addition: ADDITION.java,
    checks: checksOfCall("r/m1/p/Main.java#Main.start()", "r/m1/p/Job.java#Job.run()"),
  }),
};

const PACKAGE_SHAPES: Record<string, () => Shape> = {
  "package-go": () => ({
    files: [
      ["p/hub.go", "package p\ntype Hub struct{}\ntype Job interface{ Run() }\n"],
      ...times(
        FILES,
        (n): File => [
          `p/f${n}.go`,
          `package p\nfunc (h *Hub) Step${n}() { h.Step${(n + 1) % FILES}() }\ntype Job${n} struct{}\nfunc (Job${n}) Run() {}\n`,
        ],
      ),
      GO_MODULE,
    ],
    addition: ADDITION.go,
    checks: checksOfCall("r/p/f0.go#Hub.Step0", "r/p/f1.go#Hub.Step1"),
  }),
  "package-java": () => ({
    files: times(
      FILES,
      (n): File => [
        `p/C${n}.java`,
        `package p;\nclass C${n} { void step${n}() { new C${(n + 1) % FILES}().step${(n + 1) % FILES}(); } }\n`,
      ],
    ),
    addition: ADDITION.java,
    checks: checksOfCall("r/p/C0.java#C0.step0()", "r/p/C1.java#C1.step1()"),
  }),
  "barrel-ts": () => ({
    files: [
      ...times(
        FILES,
        (n): File => [
          `p/f${n}.ts`,
          `import { step${(n + 1) % FILES} } from ".";\nexport function step${n}() { step${(n + 1) % FILES}(); }\n`,
        ],
      ),
      ["p/index.ts", lines(FILES, (n) => `export * from "./f${n}";`)],
    ],
    addition: ADDITION.ts,
    checks: checksOfCall(`r/p/f${LAST - 1}.ts#step${LAST - 1}`, `r/p/f${LAST}.ts#step${LAST}`),
  }),
  "barrel-python": () => ({
    files: [
      ...times(
        FILES,
        (n): File => [
          `p/f${n}.py`,
          `from p import step${(n + 1) % FILES}\ndef step${n}():\n    step${(n + 1) % FILES}()\n`,
        ],
      ),
      ["p/__init__.py", lines(FILES, (n) => `from .f${n} import step${n}`)],
    ],
    addition: ADDITION.py,
    checks: checksOfCall("r/p/f0.py#step0", "r/p/f1.py#step1"),
  }),
  hub: () => ({
    files: [
      ["hub.py", "def log():\n    pass\n"],
      ...inHundreds(
        CALLERS,
        (n) => `f${n}.py`,
        "from hub import log\n",
        (n) => `def step${n}():\n    log()`,
      ),
    ],
    addition: ADDITION.py,
    checks: [
      ...checksOfCall("r/f0.py#step0", "r/hub.py#log"),
      check(["callers", "log", "--limit", "10000", "--json"], "stopped at"),
      check(["neighbours", "log"], "step"),
      check(["export", "--format", "graphml"], "</graphml>"),
    ],
  }),
};

/** Each file leads to the one before it, and calls what the first declares. */
const chain = (extension: keyof typeof ADDITION, first: string, link: (n: number) => string, reach = LAST): Shape => ({
  files: times(FILES, (n): File => [`f${n}.${extension}`, n === 0 ? first : link(n)]),
  addition: ADDITION[extension],
  checks: checksOfCall(`r/f${reach}.${extension}#step${reach}`, `r/f0.${extension}#root`),
});

const ROOT = { ts: "export function root() {}\n", py: "def root():\n    pass\n" };

const CHAIN_SHAPES: Record<string, () => Shape> = {
  "chain-exports": () =>
    chain(
      "ts",
      ROOT.ts,
      (n) => `import { root } from "./f${n - 1}";\nexport function step${n}() { root(); }\nexport { root };\n`,
      Math.min(LAST, 150),
    ),
  "chain-stars-ts": () =>
    chain(
      "ts",
      ROOT.ts,
      (n) =>
        `import { root } from "./f${n - 1}";\nexport function step${n}() { root(); }\nexport * from "./f${n - 1}";\n`,
    ),
  "chain-stars-python": () => chain("py", ROOT.py, (n) => `from f${n - 1} import *\ndef step${n}():\n    root()\n`),
  "chain-includes": () =>
    chain(
      "h",
      "static int root(void) { return 0; }\n",
      (n) => `#include "f${n - 1}.h"\nstatic int step${n}(void) { return root(); }\n`,
    ),
  "chain-bases": () => ({
    files: times(
      FILES,
      (n): File => [
        `f${n}.py`,
        n === 0
          ? "class C0:\n    def root(self): pass\n    def run(self): pass\n"
          : `from f${n - 1} import C${n - 1}\nclass C${n}(C${n - 1}):\n    def run(self): self.root()\n`,
      ],
    ),
    addition: ADDITION.py,
    checks: [...checksOfCall("r/f1.py#C1.run", "r/f0.py#C0.root"), check(["impact", "C0", "--depth", "32"], "C1")],
  }),
};

export const GRAPH_SHAPES: Record<string, () => Shape> = { ...SAME_NAME_SHAPES, ...PACKAGE_SHAPES, ...CHAIN_SHAPES };

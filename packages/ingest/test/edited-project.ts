// One small design, written in every language, and the edits that can be made to it.

export const REPOS = ["app", "core", "fork"];
const TYPES = ["Job", "Task", "Step"];
const FILES = ["one", "two", "three", "four"];
const PACKAGES = ["lib", "lib", "other"];

const pick = (options, choice) => options[choice % options.length];

/** `app` uses the package that `core` offers. `fork` offers another, until an edit makes it a rival. */
export const firstDesign = () => ({
  packages: { core: "lib", fork: "other" },
  /** The file from which the package's barrel takes each type; `*` takes all that it has. */
  barrel: { Job: "one", Task: "two", "*": "three" },
  types: [
    { repo: "core", file: "one", name: "Job", result: "Task", runs: true },
    { repo: "core", file: "two", name: "Task", base: "Job", result: "Step", runs: false },
    { repo: "core", file: "three", name: "Step", result: "Job", runs: true },
    { repo: "fork", file: "one", name: "Job", result: "Job", runs: true },
    { repo: "app", file: "one", name: "Main", base: "Task", result: "Task", runs: false },
  ],
});

const isFree = ({ types }, repo, file) => !types.some((type) => type.repo === repo && type.file === file);

/** Each changes a design in place. `type` is one of its types, and `choice` any number. */
export const EDITS = {
  add(design, _, choice) {
    const [repo, name] = [pick(REPOS, choice), pick(TYPES, choice >> 2)];
    const file = FILES.find((candidate) => isFree(design, repo, candidate));
    if (file) design.types.push({ repo, file, name, result: pick(TYPES, choice >> 4), runs: true });
  },
  delete(design, type) {
    if (design.types.length > 1) design.types.splice(design.types.indexOf(type), 1);
  },
  move(design, type, choice) {
    const [repo, file] = [pick([type.repo, ...REPOS], choice), pick(FILES, 3 + (choice >> 2))];
    if (isFree(design, repo, file)) Object.assign(type, { repo, file });
  },
  rename: (_, type, choice) => Object.assign(type, { name: pick(TYPES, choice) }),
  "shadow an import": (design) => Object.assign(design, { isShadowed: !design.isShadowed }),
  "retarget a barrel": ({ barrel }, _, choice) =>
    Object.assign(barrel, { [pick(Object.keys(barrel), choice)]: pick(FILES, choice >> 2) }),
  "change a base": (_, type, choice) => Object.assign(type, { base: pick([undefined, ...TYPES], choice) }),
  "change a return type": (_, type, choice) => Object.assign(type, { result: pick(TYPES, choice) }),
  "change a method": (_, type) => Object.assign(type, { runs: !type.runs }),
  "change a manifest": ({ packages }, _, choice) =>
    Object.assign(packages, { [pick(["core", "fork"], choice)]: pick(PACKAGES, choice >> 1) }),
};

const USES = "next().next().run()";
const othersThan = (name) => TYPES.filter((type) => type !== name);

const WRITERS = {
  python: ({ repo, file, name, base, result, runs }, home) => [
    `${repo}/py/${home ?? "main"}/${file}.py`,
    `from ${home ?? "lib"} import ${othersThan(name)}\nclass ${name}(${base ?? ""}):\n` +
      `    def next(self) -> ${result}: pass\n    def use(self): self.${USES}\n${runs ? "    def run(self): pass\n" : ""}`,
  ],
  typescript: ({ repo, file, name, base, result, runs }, home) => [
    `${repo}/src/${file}.ts`,
    `import { ${othersThan(name)} } from "${home ? "./index" : "lib"}";\n` +
      `export class ${name} ${base ? `extends ${base}` : ""} {\n` +
      `  next(): ${result} {}\n  use() { this.${USES}; }\n  ${runs ? "run() {}" : ""}\n}\n`,
  ],
  java: ({ repo, file, name, base, result, runs }, home) => [
    `${repo}/java/${file}.java`,
    `package ${home ?? "main"};\n${home ? "" : "import lib.*;"}\nclass ${name} ${base ? `extends ${base}` : ""} {\n` +
      `  ${result} next() {}\n  void use() { ${USES}; }\n  ${runs ? "void run() {}" : ""}\n}\n`,
  ],
  go: ({ repo, file, name, base, result, runs }, home) => [
    `${repo}/${file}.go`,
    `package p\n${home ? "" : 'import . "lib"'}\ntype ${name} struct { ${base ?? ""} }\n` +
      `func (t ${name}) next() ${result} {}\nfunc (t ${name}) use() { t.${USES} }\n` +
      `${runs ? `func (t ${name}) run() {}` : ""}\n`,
  ],
};

function manifestsOf(repo, name, barrel) {
  const lines = (write) => Object.entries(barrel).map(write).join("");
  return [
    [`${repo}/pyproject.toml`, '[tool.setuptools.packages.find]\nwhere = ["py"]\n'],
    [`${repo}/py/${name}/__init__.py`, lines(([type, file]) => `from .${file} import ${type}\n`)],
    [`${repo}/package.json`, JSON.stringify({ name, main: "dist/index.js" })],
    [
      `${repo}/src/index.ts`,
      lines(([type, file]) => `export ${type === "*" ? type : `{ ${type} }`} from "./${file}";\n`),
    ],
    [`${repo}/go.mod`, `module ${name}\n`],
    [`${repo}/runner.go`, "package p\ntype Runner interface { run() }\n"],
  ];
}

const SHADOWS = [
  ["app/py/lib.py", "class Task:\n    def next(self): pass\n"],
  ["app/tsconfig.json", JSON.stringify({ compilerOptions: { paths: { lib: ["./shadow"] } } })],
  ["app/java/shadow.java", "package main;\nclass Task { Task next() {} }\n"],
  ["app/shadow.go", "package p\ntype Task struct{}\n"],
];

export function filesOf({ packages, barrel, types, isShadowed }) {
  return Object.fromEntries([
    ["app/go.mod", "module app\nrequire lib v1.0.0\n"],
    ["app/shadow.ts", "export class Task { next() {} }\n"],
    ...(isShadowed ? SHADOWS : []),
    ...Object.entries(packages).flatMap(([repo, name]) => manifestsOf(repo, name, barrel)),
    ...types.flatMap((type) => Object.values(WRITERS).map((write) => write(type, packages[type.repo]))),
  ]);
}

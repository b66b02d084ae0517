// Fails unless each package's source imports only what its package.json allows, and packages import one way.
// `"pure": true` there forbids I/O. In a package that does I/O, `pure` may list the entries that a pure one can import.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { sourceFilesOf, workspaces } from "./workspaces.mjs";

const SPECIFIER = /(?:^(?:import|export|\}).* from |^import |\bimport\(|\bimport\.meta\.url\)\()["`]([^"`]+)["`]/gm;
const COMMENT_LINE = /^\s*(\/\/|\/?\*).*/gm;
const LIBRARY = /^((?:@[^/]+\/)?[^/]+)(.*)/;
/** Computation alone: any package may use these. */
const PURE_BUILT_INS = new Set(["node:buffer", "node:crypto", "node:module"]);
/** Where the command reads its own version, once it is bundled. */
const OWN_MANIFEST = "../../package.json";

const read = (path) => readFileSync(path, "utf8");
const manifests = new Map(
  workspaces().map((name) => [`@vital/${name}`, JSON.parse(read(`packages/${name}/package.json`))]),
);

function objectionTo(specifier, file, name) {
  const { dependencies = {}, pure } = manifests.get(`@vital/${name}`);
  if (specifier === OWN_MANIFEST || PURE_BUILT_INS.has(specifier)) return undefined;
  if (specifier.startsWith(".")) {
    return posix.join(file, "..", specifier).startsWith(`packages/${name}/src/`) ? undefined : "is in another package";
  }
  const [, library, entry] = LIBRARY.exec(specifier);
  if (!specifier.startsWith("node:") && !(library in dependencies)) return "is not in its package.json";
  const other = manifests.get(library);
  const doesIo = other ? other.pure !== true && !other.pure?.includes(`.${entry}`) : specifier.startsWith("node:");
  return pure === true && doesIo ? "does I/O" : undefined;
}

const faultsInSource = (name) =>
  sourceFilesOf(name).flatMap((file) =>
    [...read(file).replace(COMMENT_LINE, "").matchAll(SPECIFIER)].flatMap(([, specifier]) => {
      const objection = objectionTo(specifier, file, name);
      return objection ? `${file} may not import ${specifier}, which ${objection}` : [];
    }),
  );

function dependsOnItself(name) {
  const dependenciesOf = (other) => Object.keys(manifests.get(other)?.dependencies ?? {});
  const reached = new Set(dependenciesOf(name));
  for (const other of reached) for (const next of dependenciesOf(other)) reached.add(next);
  return reached.has(name);
}

const faults = [
  ...[...manifests.keys()].filter(dependsOnItself).map((name) => `${name} is in a circle of packages`),
  ...workspaces().flatMap(faultsInSource),
];
if (faults.length > 0) {
  console.error(`${faults.join("\n")}\nMove the code, or change the package's package.json.`);
  process.exit(1);
}

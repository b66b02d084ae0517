// Fails unless the packages import exactly what the table in docs/architecture.md says that they do.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const MAP = "docs/architecture.md";
const ROW = /^\| `([\w-]+)` +\|[^|]*\|([^|]*)\|([^|]*)\|/gm;
const SPECIFIER = /(?:^(?:import|export|\}).* from |^import |\bimport\(|\bimport\.meta\.url\)\()["`]([^"`]+)["`]/gm;
const COMMENT_LINE = /^\s*(\/\/|\/?\*).*/gm;
/** Computation alone: any package may use these. */
const PURE_BUILT_INS = new Set(["node:crypto", "node:module"]);
/** Where the command reads its own version, once it is bundled. */
const OWN_MANIFEST = "../../package.json";

const read = (path) => readFileSync(path, "utf8");
const namesIn = (cell) => cell.match(/[\w-]+/g)?.filter((name) => name !== "nothing") ?? [];
const differences = (a, b) => [...a, ...b].filter((name) => a.includes(name) !== b.includes(name));

/** In the table's order, in which a package may import only those above it. */
function readMap() {
  const section = read(MAP)
    .split(/^## /m)
    .find((text) => text.startsWith("Packages"));
  return [...section.matchAll(ROW)].map(([, name, imports, uses]) => ({
    name,
    imports: namesIn(imports),
    libraries: [...uses.matchAll(/`([^`]+)`/g)].map(([, library]) => library),
    doesIo: uses.includes("I/O"),
  }));
}

function isAllowed(specifier, file, { name, imports, libraries, doesIo }) {
  if (specifier === OWN_MANIFEST || PURE_BUILT_INS.has(specifier)) return true;
  if (specifier.startsWith(".")) return posix.join(file, "..", specifier).startsWith(`packages/${name}/src/`);
  if (specifier.startsWith("node:")) return doesIo;
  if (specifier.startsWith("@vital/")) return imports.includes(specifier.split("/")[1]);
  return libraries.some((library) => `${specifier}/`.startsWith(`${library}/`));
}

function faultsInSource(row) {
  const folder = `packages/${row.name}/src`;
  return readdirSync(folder, { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => posix.join(folder, path.replaceAll("\\", "/")))
    .flatMap((file) =>
      [...read(file).replace(COMMENT_LINE, "").matchAll(SPECIFIER)]
        .filter(([, specifier]) => !isAllowed(specifier, file, row))
        .map(([, specifier]) => `${file} may not import ${specifier}`),
    );
}

/** knip holds each manifest to its code, so a table that equals the manifests allows nothing that is unused. */
function faultsInTable({ name, imports }, above) {
  const { dependencies = {} } = JSON.parse(read(`packages/${name}/package.json`));
  const declared = Object.keys(dependencies).map((dependency) => dependency.replace("@vital/", ""));
  return [
    ...differences(imports, declared).map((other) => `the table and ${name}'s package.json disagree about ${other}`),
    ...imports
      .filter((other) => !above.includes(other))
      .map((other) => `${name} imports ${other}, which is not above it`),
  ];
}

const rows = readMap();
const names = rows.map(({ name }) => name);
const folders = readdirSync("packages", { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);
const unmatched = differences(names, folders).map((name) => `${name} needs both a row and a folder in packages/`);
const faults =
  unmatched.length > 0
    ? unmatched
    : rows.flatMap((row, index) => [...faultsInTable(row, names.slice(0, index)), ...faultsInSource(row)]);
if (faults.length > 0) {
  console.error(`${faults.join("\n")}\nMove the code, or change the table in ${MAP}.`);
  process.exit(1);
}

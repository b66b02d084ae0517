// Measures the share of exported declarations that become objects. With --verbose, it lists those that do not.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileId } from "@vital/model";
import { corporaIn, exportRows, indexCorpus } from "./corpus.ts";
import { type ExportedDeclaration, exportedDeclarations } from "./exported-declarations.ts";

interface Outcome extends ExportedDeclaration {
  file: string;
  isObject: boolean;
}

/** Each object but the modules, as `FILE:LINE NAME`. */
async function objectsIn(store: string): Promise<Set<string>> {
  const objects = (await exportRows({ store })).flatMap((row) =>
    row.type === "object" && row.kind !== "module" ? row : [],
  );
  return new Set(objects.map((object) => `${fileId(object)}:${object.line} ${object.name}`));
}

function share(outcomes: Outcome[]): string {
  const count = outcomes.filter(({ isObject }) => isObject).length;
  return outcomes.length === 0
    ? "none"
    : `${count} of ${outcomes.length} (${((100 * count) / outcomes.length).toFixed(2)}%)`;
}

for (const corpus of corporaIn("typescript")) {
  const { folder, store } = indexCorpus(corpus, "whole");
  const objects = await objectsIn(store);
  // The files come from the folder, so that one which indexing passes over counts against it.
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.[cm]?tsx?$/.test(path))
    .map((path) => path.replaceAll("\\", "/"));
  const outcomes = files.flatMap((file) =>
    exportedDeclarations(file, readFileSync(join(folder, file), "utf8")).map((declaration): Outcome => {
      const isObject = declaration.lines.some((line) => objects.has(`${file}:${line} ${declaration.name}`));
      return { ...declaration, file, isObject };
    }),
  );
  // A namespace is no object by design, though its members are.
  const expected = outcomes.filter(({ isNamespace }) => !isNamespace);
  console.log(`${corpus}, ${files.length} files`);
  console.log(`  top level, without namespaces: ${share(expected.filter(({ place }) => place === "top"))}`);
  console.log(`  top level, each namespace as a loss: ${share(outcomes.filter(({ place }) => place === "top"))}`);
  const named = new Set(expected.filter(({ isObject }) => isObject).map(({ file, name }) => `${file} ${name}`));
  const merged = outcomes.map((outcome) => ({ ...outcome, isObject: named.has(`${outcome.file} ${outcome.name}`) }));
  console.log(
    `  top level, a namespace as the object that it merges with: ${share(merged.filter(({ place }) => place === "top"))}`,
  );
  console.log(`  exported members of namespaces: ${share(expected.filter(({ place }) => place === "namespace"))}`);
  if (process.argv.includes("--verbose")) {
    for (const { file, lines, name, isObject } of expected)
      if (!isObject) console.log(`  lost ${file}:${lines[0]} ${name}`);
  }
}

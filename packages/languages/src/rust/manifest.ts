import { baseName } from "@vital/model";
import { asTable, asText, readToml } from "../projects/read-manifest.ts";

export interface CargoManifest {
  name?: string;
  /** What code calls its library, and the file that starts it. */
  library?: { name: string; path: string };
  dependencies: Dependency[];
  /** The registry's crates that a folder stands in for. Absent from a summary of extractor 4 or earlier. */
  patches?: [name: string, path: string][];
}

interface Dependency {
  /** What code calls it. */
  alias: string;
  name: string;
  path?: string;
}

export const MANIFEST = "Cargo.toml";

export const isManifest = (path: string): boolean => baseName(path) === MANIFEST;

const asIdentifier = (name: string): string => name.replaceAll("-", "_");

export function summarizeManifest(_path: string, text: string): CargoManifest {
  const manifest = readToml(text);
  const [name, lib] = [asText(asTable(manifest.package).name), asTable(manifest.lib)];
  const holders = [manifest, manifest.workspace, ...Object.values(asTable(manifest.target))].map(asTable);
  const dependencies = holders
    .flatMap((holder) => [holder.dependencies, holder["dev-dependencies"], holder["build-dependencies"]])
    .flatMap((table) => Object.entries(asTable(table)))
    // The workspace's own manifest has the rest of such an entry.
    .filter(([, entry]) => asTable(entry).workspace !== true)
    .map(([alias, entry]) => {
      const { package: real, path } = asTable(entry);
      return { alias: asIdentifier(alias), name: asText(real) ?? alias, path: asText(path) };
    });
  const library = { name: asIdentifier(asText(lib.name) ?? name ?? ""), path: asText(lib.path) ?? "src/lib.rs" };
  const patches = Object.values(asTable(manifest.patch))
    .flatMap((table) => Object.entries(asTable(table)))
    .flatMap(([crate, entry]): [string, string][] => {
      const path = asText(asTable(entry).path);
      return path ? [[crate, path]] : [];
    });
  return { name, library: name === undefined ? undefined : library, dependencies, patches };
}

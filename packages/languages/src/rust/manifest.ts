import { baseName } from "@vital/model";
import { parse } from "smol-toml";

export interface CargoManifest {
  name?: string;
  /** What code calls its library, and the file that starts it. */
  library?: { name: string; path: string };
  dependencies: Dependency[];
}

interface Dependency {
  /** What code calls it. */
  alias: string;
  name: string;
  path?: string;
}

type Table = Partial<Record<string, unknown>>;

export const MANIFEST = "Cargo.toml";

export const isManifest = (path: string): boolean => baseName(path) === MANIFEST;

const tableOf = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});
const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const asIdentifier = (name: string): string => name.replaceAll("-", "_");

export function summarizeManifest(_path: string, text: string): CargoManifest {
  const manifest = parsed(text);
  const [name, lib] = [textOf(tableOf(manifest.package).name), tableOf(manifest.lib)];
  const holders = [manifest, manifest.workspace, ...Object.values(tableOf(manifest.target))].map(tableOf);
  const dependencies = holders
    .flatMap((holder) => [holder.dependencies, holder["dev-dependencies"], holder["build-dependencies"]])
    .flatMap((table) => Object.entries(tableOf(table)))
    // The workspace's own manifest has the rest of such an entry.
    .filter(([, entry]) => tableOf(entry).workspace !== true)
    .map(([alias, entry]) => {
      const { package: real, path } = tableOf(entry);
      return { alias: asIdentifier(alias), name: textOf(real) ?? alias, path: textOf(path) };
    });
  const library = { name: asIdentifier(textOf(lib.name) ?? name ?? ""), path: textOf(lib.path) ?? "src/lib.rs" };
  return { name, library: name === undefined ? undefined : library, dependencies };
}

function parsed(text: string): Table {
  try {
    return parse(text);
  } catch {
    return {};
  }
}

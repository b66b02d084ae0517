// Gradle's version catalogs.
import { baseName, type Declared } from "@vital/model";
import { entriesOf, valueAt } from "../../projects/package-files.ts";
import { asTable, asText, asTexts, type Table } from "../../projects/read-manifest.ts";

export type Stated = Pick<Declared, "name" | "file" | "range">;

export interface Catalog {
  /** By what a script calls them, such as `libs.jackson.core` or `libs.bundles.testing`. */
  libraries: Map<string, Stated[]>;
  /** By the same, such as `libs.versions.jackson`. */
  versions: Map<string, string | undefined>;
}

function rangeOf(version: unknown): string | undefined {
  const { strictly, require, prefer } = asTable(version);
  return asText(prefer ?? strictly ?? require ?? version);
}

export function catalogOf(file: string, { versions, libraries, bundles }: Table): Catalog {
  const accessor = (...parts: string[]): string =>
    [baseName(file).split(".")[0], ...parts].join(".").replace(/[-_]/g, ".");
  const entries = new Map(
    entriesOf(libraries).map(([alias, entry]): [string, Stated[]] => {
      const { module, group, name, version } = asTable(entry);
      const [owner, artifact, written] = (asText(module ?? entry) ?? `${group}:${name}`).split(":");
      const reference = asText(asTable(version).ref);
      const range = written ?? rangeOf(reference ? valueAt(versions, reference) : version);
      return [accessor(alias), [{ name: `${owner}:${artifact}`, file, range }]];
    }),
  );
  for (const [name, aliases] of entriesOf(bundles)) {
    entries.set(
      accessor("bundles", name),
      asTexts(aliases).flatMap((alias) => entries.get(accessor(alias)) ?? []),
    );
  }
  return {
    libraries: entries,
    versions: new Map(entriesOf(versions).map(([name, version]) => [accessor("versions", name), rangeOf(version)])),
  };
}

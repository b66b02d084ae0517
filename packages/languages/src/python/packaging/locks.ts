import type { Installed } from "@vital/model";
import { parse as parseToml } from "smol-toml";
import type { PackageFiles } from "../../profiles/ecosystem.ts";
import { entriesOf, jsonAt, LOCAL, parsed, valueAt } from "../../projects/package-files.ts";
import { asList, asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { normalize } from "./names.ts";

/** The archives and their hashes, which are nine tenths of the text. */
const ARCHIVE_LINE = /^[ \t]+\{ ?(?:url|file) = .*\},?\n/gm;

/** As uv, Poetry, PDM and PEP 751 each write it. */
function installedIn(entry: Table): Installed {
  const source = asTable(entry.source);
  const folder = source.editable ?? source.virtual ?? source.directory ?? entry.directory ?? entry.path;
  if (folder !== undefined || source.type === "directory") return LOCAL;
  const commit =
    asText(source.git)?.split("#")[1] ??
    source.resolved_reference ??
    entry.revision ??
    valueAt(entry, "vcs", "commit-id") ??
    entry.ref;
  return { version: asText(entry.version)?.replace(/^=+/, ""), revision: asText(commit) };
}

/** One name may have several versions, for several versions of Python. */
export function packagesAt(files: PackageFiles, path: string): [name: string, installed: Installed][] | undefined {
  if (path.endsWith("Pipfile.lock")) {
    const lock = jsonAt(files, path);
    const entries = entriesOf(lock).flatMap(([category, table]) => (category === "_meta" ? [] : entriesOf(table)));
    return lock && entries.map(([name, entry]) => [normalize(name), installedIn(asTable(entry))]);
  }
  const lock = parsed(files, path, "TOML", (text) => parseToml(text.replace(ARCHIVE_LINE, "")));
  const entries = asList(lock?.package ?? lock?.packages).map(asTable);
  return lock && entries.map((entry) => [normalize(asText(entry.name) ?? ""), installedIn(entry)]);
}

// A class is found by the namespace that its file declares, so the autoloader's rules are not needed.
import { allOrNone, isGathered } from "../facts/includers.ts";
import { Namespaces } from "../projects/namespaces.ts";
import { nearestFiles } from "../projects/nearest.ts";
import { type Project, Projects } from "../projects/projects.ts";
import { asTable, asText, readJson } from "../projects/read-manifest.ts";

export const ECOSYSTEM = "php";

const projects = new Projects("composer", /(^|\/)composer\.json$/, (_path, text): Project => {
  const manifest = readJson(text);
  const requires = [manifest.require, manifest["require-dev"]].flatMap((table) => Object.keys(table ?? {}));
  const local = Object.values(asTable(manifest.repositories))
    .map(asTable)
    .filter(({ type }) => type === "path");
  return { name: asText(manifest.name), requires, members: local.flatMap(({ url }) => asText(url) ?? []) };
});

export const namespaces = new Namespaces({
  ecosystem: ECOSYSTEM,
  projects,
  packageOf: (namespace) => namespace || undefined,
  choose(paths, _key, from, workspace): readonly string[] {
    if (!isGathered(from.namespace)) return nearestFiles(paths, from.path).slice(0, 1);
    const seesTests = workspace.isTestPath(`${from.path}/`);
    return allOrNone(paths.filter((path) => seesTests || !workspace.isTestPath(path)));
  },
});

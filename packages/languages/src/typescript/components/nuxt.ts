// What Nuxt imports for a file: the exports and the components of certain folders, in the project and its layers.
import {
  baseName,
  childPath,
  distinct,
  type FileRef,
  folderOf,
  foldersUp,
  followPath,
  isInFolder,
  type SharedName,
  type Workspace,
} from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import { asList, asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { nuxtSourceFolder } from "../layout/nuxt.ts";
import { pathOfTarget } from "../layout/tool-config.ts";
import { passedOnKey } from "./auto-imports.ts";
import { componentFileKey, scannedNameOf } from "./component-names.ts";
import { REGISTRIES } from "./registries.ts";

/** A folder with a configuration of its own. */
interface Layer {
  root: string;
  source: string;
  settings: Table;
}

const CONFIG = /^nuxt\.config\.[cm]?[jt]s$/;
const MOST_BARRELS = 4;

/** The settings of each configuration in a repo, by its folder. */
const configsIn = cachedPer((manifests: ReadonlyMap<string, unknown>): Map<string, Table> => {
  const configs = [...manifests].filter(([path]) => CONFIG.test(baseName(path)));
  return new Map(configs.map(([path, summary]) => [folderOf(path), asTable(asTable(summary).settings)]));
});

export function nuxtRootOf({ repo, path }: FileRef, workspace: Workspace): string | undefined {
  const configs = configsIn(workspace.manifests(repo));
  return configs.size > 0 ? foldersUp(path).find((folder) => configs.has(folder)) : undefined;
}

/** In order of precedence. A layer's files also see the project that extends it, if only one does. */
function layersAt(folder: FileRef, workspace: Workspace): Layer[] {
  const [own, { repo }] = [nuxtRootOf(folder, workspace), folder];
  if (own === undefined) return [];
  const configs = configsIn(workspace.manifests(repo));
  return workspace.remember(`nuxt layers\0${repo}/${own}`, () => {
    const users = [...configs.keys()]
      .map((root) => withLayers(root, configs))
      .filter((roots) => roots.indexOf(own) > 0);
    const roots = distinct([...(users.length === 1 ? users.flat() : []), ...withLayers(own, configs)]);
    return roots.map((root) => {
      const settings = configs.get(root) ?? {};
      return { root, settings, source: nuxtSourceFolder({ repo, path: root }, settings, workspace) };
    });
  });
}

function withLayers(start: string, configs: ReadonlyMap<string, Table>): string[] {
  const roots = new Set([start]);
  for (const root of roots) {
    for (const other of configs.keys()) if (other && folderOf(other) === childPath(root, "layers")) roots.add(other);
    for (const entry of [configs.get(root)?.extends].flat(2)) {
      const path = followPath("", pathOfTarget(asText(entry) ?? ".", root, root));
      if (path !== undefined && configs.has(path)) roots.add(path);
    }
  }
  return [...roots];
}

/** `~` and a plain path are in the layer's source folder, and `~~` is its root. */
function folderIn({ root, source }: Layer, written: string): string | undefined {
  const [, alias = "", rest = ""] = /^(?:([~@]{1,2})(?:\/|$))?(.*)$/s.exec(written) ?? [];
  return followPath("", pathOfTarget(rest, root, alias.length === 2 ? root : source));
}

export function findAutoImport(name: string, from: FileRef, workspace: Workspace): SharedName[] {
  const [layers, { repo }, key] = [layersAt(from, workspace), from, REGISTRIES.autoImports + name];
  for (const layer of layers) {
    const isOfServer = layers.some(({ root }) => isInFolder(`${from.path}/`, childPath(root, "server")));
    const patterns = scannedPatterns(layer, isOfServer);
    const isImported = (path: string, barrels = 0): boolean =>
      patterns.some((pattern) => isScannedBy(pattern, path)) ||
      (barrels < MOST_BARRELS &&
        workspace
          .sharers(repo, REGISTRIES.autoImports + passedOnKey(path))
          .some((barrel) => isImported(barrel, barrels + 1)));
    // Of two, Nuxt warns and keeps the last.
    const path = workspace.sharers(repo, key).findLast((sharer) => isImported(sharer));
    if (path) return [{ repo, path, name: key }];
  }
  return [];
}

function scannedPatterns(layer: Layer, isOfServer: boolean): string[] {
  const { dirs, scan } = asTable(layer.settings.imports);
  const added = asList(dirs).flatMap((entry) => asText(entry) ?? asText(asTable(entry).glob) ?? []);
  // The module for Pinia adds `stores`.
  const own = isOfServer ? ["~~/server/utils/**"] : scan === false ? [] : ["composables", "utils", "stores", ...added];
  return [...own, "~~/shared/utils", "~~/shared/types"].flatMap((pattern) => folderIn(layer, pattern) ?? []);
}

/** A folder stands for the files at its top. */
function isScannedBy(pattern: string, path: string): boolean {
  const [glob = "", deep] = pattern.split(/\/\*\*/);
  if (deep !== undefined) return isInFolder(path, glob);
  const withoutExtension = (file: string): string[] => file.replace(/\.(?:\w+|\{[\w,]*\}|\*)$/, "").split("/");
  const matches = (parts: string[], names: string[]): boolean =>
    parts.length === names.length && parts.every((part, index) => part === "*" || part === names[index]);
  return matches(glob.split("/"), folderOf(path).split("/")) || matches(withoutExtension(glob), withoutExtension(path));
}

export function findScannedComponent(name: string, from: FileRef, workspace: Workspace): SharedName[] {
  for (const layer of layersAt(from, workspace)) {
    const files = workspace.sharers(from.repo, componentFileKey(name));
    for (const wanted of [name, name.replace(/^Lazy(?=\p{Lu})/u, "")]) {
      // A component may have one file for the client and one for the server.
      const paths = files.filter((path) => nameIn(layer, path) === wanted);
      if (paths.length > 0) return paths.map((path) => ({ repo: from.repo, path, name: "default" }));
    }
  }
  return [];
}

/** By the innermost of the layer's folders of components that holds the file. */
function nameIn(layer: Layer, path: string): string | undefined {
  const { components = true } = layer.settings;
  const listed = Array.isArray(components) ? components : asTable(components).dirs;
  const defaults = components ? ["components/islands", "components/global", "components"] : [];
  const folders = (Array.isArray(listed) ? listed : defaults).flatMap((entry) => {
    const options = typeof entry === "string" ? { path: entry } : asTable(entry);
    const folder = folderIn(layer, asText(options.path) ?? "components");
    return folder !== undefined && isInFolder(path, folder) ? { folder, options } : [];
  });
  const [nearest] = folders.sort((a, b) => b.folder.length - a.folder.length);
  if (!nearest) return undefined;
  const { folder, options } = nearest;
  return scannedNameOf(
    folder ? path.slice(folder.length + 1) : path,
    asText(options.prefix) ?? "",
    options.pathPrefix !== false,
  );
}

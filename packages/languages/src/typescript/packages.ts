import { isBuiltin } from "node:module";
import {
  baseName,
  childPath,
  folderOf,
  followPath,
  type Package,
  type Provider,
  type RepoContents,
  type Workspace,
} from "@vital/model";
import { type CompilerConfig, matchPaths, type PackageManifest } from "./manifests.ts";

const ECOSYSTEM = "npm";
const BUILD_FOLDERS = /^((dist|build|lib|out|esm\d*|cjs|es\d*|types|dts)\/)+/;

export function packagesOf({ manifests }: RepoContents): Package[] {
  return [...manifests].flatMap(([path, manifest]) => {
    const name = baseName(path) === "package.json" ? (manifest as PackageManifest).name : undefined;
    return name ? [{ ecosystem: ECOSYSTEM, name, root: folderOf(path) }] : [];
  });
}

export function splitPackage(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return { name: parts.slice(0, length).join("/"), subpath: [".", ...parts.slice(length)].join("/") };
}

export function packageProviders(name: string, repo: string, workspace: Workspace): Provider[] {
  return isBuiltin(name) ? [] : workspace.providers(ECOSYSTEM, name, repo);
}

/** Where a package's subpath may be. Entry points name build output, so the sources that would make it come first. */
export function entryTargets(subpath: string, { repo, root }: Provider, workspace: Workspace): string[] {
  const manifest = workspace.manifest(repo, childPath(root, "package.json")) as PackageManifest | undefined;
  const config = workspace.manifest(repo, childPath(root, "tsconfig.json")) as CompilerConfig | undefined;
  const outDir = config?.outDir && followPath("", config.outDir);
  const entries = matchPaths(manifest?.entries ?? [], subpath).flatMap((entry) => followPath("", entry) ?? []);
  const sources = entries.flatMap((entry) => {
    const built =
      outDir && entry.startsWith(`${outDir}/`) ? entry.slice(outDir.length + 1) : entry.replace(BUILD_FOLDERS, "");
    return built === entry ? [entry] : [`${config?.rootDir ?? "src"}/${built}`, `src/${built}`, entry, built];
  });
  return [...sources, `src/${subpath}`, subpath].flatMap((target) => followPath(root, target) ?? []);
}

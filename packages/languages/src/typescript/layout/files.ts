// The file, or the files for each platform, that a path means.
import { baseName, childPath, distinct, type FileRef, type Module, type Workspace } from "@vital/model";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts"];
const COMPONENTS = [".vue", ".svelte"];
const ENDINGS = [...EXTENSIONS, ...COMPONENTS];
const WRITTEN_EXTENSION = /(\.d)?\.([cm]?)[jt]sx?$/;

/** They mark a platform in any project. */
const MOBILE = [".ios", ".android", ".native"];
const PLATFORMS = [...MOBILE, ".web", ".windows", ".macos"];

/** What a project says of its platforms: undefined if it has only one, or else any suffixes of its own. */
type Suffixes = () => string[] | undefined;

/** `a.js` may be written for `a.ts`, and `a` for a file with any extension or for a folder's index. */
export function moduleAt({ repo, path }: FileRef, suffixes: Suffixes, workspace: Workspace): Module | undefined {
  const written = WRITTEN_EXTENSION.exec(path);
  const stem = written ? path.slice(0, written.index) : path;
  const preferred = written ? [`.${written[2]}ts`, written[0]] : [];
  const filesOf = (start: string, first: string[] = []): string[] | undefined => {
    const endings = workspace.endingsOf(repo, start);
    const withSuffix = (suffix: string): string[] => {
      const ending = [...first, ...ENDINGS].find((extension) => endings.includes(suffix + extension));
      return ending ? [start + suffix + ending] : [];
    };
    const plain = withSuffix("");
    if (endings.length === plain.length) return plain.length > 0 ? plain : undefined;
    const isCertain = plain.length === 0 || MOBILE.flatMap(withSuffix).length > 0;
    const own = suffixes();
    const files = [...plain, ...(own || isCertain ? distinct([...PLATFORMS, ...(own ?? [])]).flatMap(withSuffix) : [])];
    return files.length > 0 ? files : undefined;
  };
  const isComponent = COMPONENTS.some((extension) => path.endsWith(extension)) && workspace.hasFile(repo, path);
  const [file, ...variants] = isComponent
    ? [path]
    : ((stem ? filesOf(stem, preferred) : undefined) ??
      (workspace.hasFolder(repo, stem) ? filesOf(childPath(stem, "index")) : undefined) ??
      []);
  return file === undefined
    ? undefined
    : { repo, path: file, isFolder: false, ...(variants.length > 0 && { variants }) };
}

const platformOf = (path: string): string => PLATFORMS.find((suffix) => baseName(path).includes(`${suffix}.`)) ?? "";

/** A file for one platform is never built with another's. */
export function chooseVariants(module: Module, importer: string): Module {
  const [platform, all] = [platformOf(importer), [module.path, ...(module.variants ?? [])]];
  if (!platform) return module;
  const chosen = (platform === ".native" ? [".ios", ".android"] : [platform]).flatMap((target) => {
    const order = target === ".web" ? [target, ""] : [target, ".native", ""];
    return order.flatMap((suffix) => all.filter((path) => platformOf(path) === suffix)).slice(0, 1);
  });
  const [path, ...variants] = distinct(chosen);
  return path === undefined ? module : { ...module, path, variants };
}

// The compiler's include path is not known, so a header is found by how its path ends. Each shares its file's name.
import {
  baseName,
  bestBy,
  childPath,
  distinctBy,
  type Expression,
  type FileRef,
  groupBy,
  imported,
  type Module,
  type ModuleRules,
  member,
  nearnessTo,
  type Package,
  type Workspace,
} from "@vital/model";
import { fileAt, sharedIn } from "../projects/look-ups.ts";
import { builtIns } from "./built-ins.ts";
import { formulas } from "./services/syntax.ts";

const ECOSYSTEM = "c";
const HEADER = /\.(h|hh|hpp|hxx|h\+\+|inl|ipp|tpp)$/i;
/** A repo's own header of such a name is a stand-in for some other platform. */
const STANDARD =
  /^(sys\/\w+|assert|ctype|dirent|errno|fcntl|float|getopt|inttypes|io|limits|locale|math|memory|poll|process|pthread|signal|std\w+|strings?|time|unistd|wchar|windows)\.h$/;
const LINKER = "=";

export const SHARED = {
  file: (path: string): string => `c file ${encodeURI(baseName(path).toWellFormed())}`,
  definition: (name: string): string => `c body ${name}`,
};

/** Whichever files of the repo define it. */
export const linked = (name: string): Expression => member(imported(LINKER), SHARED.definition(name));

export const cModules: ModuleRules = {
  frameworks: formulas.frameworks,
  isManifest: () => false,
  summarizeManifest: () => undefined,
  packagesOf: ({ paths }) => distinctBy([...paths].flatMap(offerOf), ({ name, root }) => `${root}/${name}`),
  findModule(specifier, folder, workspace): Module | undefined {
    if (specifier === LINKER) return { ...folder, isFolder: true };
    const header = findHeader(specifier.slice(1, -1), specifier.startsWith('"'), folder, workspace);
    return header && { ...header, isFolder: false };
  },
  findMember: ({ repo }, name, workspace) => sharedIn(repo, name, workspace),
  // Its header may be generated, or lie where only the build knows to look.
  isOwnName: (name, { repo }, workspace) =>
    name.endsWith("()") && workspace.sharers(repo, SHARED.definition(name.slice(0, -2))).length > 0,
  pastesWildcards: true,
  builtIns,
};

/** Other repos may include what is in a folder named `include`, and a header at the top of a repo or of its `src`. */
function offerOf(path: string): Package[] {
  const found = HEADER.test(path)
    ? (/^((?:[^/]+\/)?include)\/([^/]+)/.exec(path) ?? /^(?:(src|lib)\/)?([^/]+)$/.exec(path))
    : null;
  const [, root = "", name] = found ?? [];
  return name && !STANDARD.test(name) ? [{ ecosystem: ECOSYSTEM, name, root }] : [];
}

/** The files whose path ends so by way of a link or a nested checkout. */
function throughLinks(repo: string, ending: string, workspace: Workspace): string[] {
  const links = workspace.remember(`links ${repo}`, () => groupBy(workspace.links(repo), baseName));
  if (links.size === 0) return [];
  const names = ending.split("/");
  return names
    .flatMap((name, index) => links.get(name)?.map((link) => [link, ...names.slice(index + 1)].join("/")) ?? [])
    .filter((path) => `/${path}`.endsWith(ending) && workspace.hasFile(repo, path));
}

function findHeader(written: string, isQuoted: boolean, folder: FileRef, workspace: Workspace): FileRef | undefined {
  const at = (repo: string, root: string): FileRef | undefined => fileAt(repo, root, written, workspace);
  const beside = isQuoted ? at(folder.repo, folder.path) : undefined;
  if (beside || STANDARD.test(written) || (!isQuoted && !written.includes("."))) return beside;
  const [{ repo }, ending] = [folder, `/${written.replace(/^(\.\.?\/)+/, "")}`];
  const own = workspace.sharers(repo, SHARED.file(written)).filter((path) => `/${path}`.endsWith(ending));
  if (own.length === 0) own.push(...throughLinks(repo, ending, workspace));
  const nearness = nearnessTo({ repo, path: childPath(folder.path, "_") }, workspace);
  const [path] = bestBy(own, (candidate) => nearness({ repo, path: candidate }));
  if (path !== undefined) return { repo, path };
  // Every project makes a header of this name for itself.
  if (/^(config|version)\.h$/.test(written)) return undefined;
  const [top = ""] = written.split("/");
  const [provider] = workspace.providers(ECOSYSTEM, top, repo, (other) => !!at(other.repo, other.root));
  return provider && at(provider.repo, provider.root);
}

// Runs the real extractors and the resolver on files in strings, with no disk and no store.
import { EndpointTable, edgesOf } from "@vital/endpoints";
import { LANGUAGES, languageOfSource, textLanguageOf } from "@vital/languages";
import { isTestPath } from "@vital/languages/profiles";
import { compareFiles, compareText, distinct, groupBy, objectId, SourceTree, sharedRegionId } from "@vital/model";
import { resolveFile, toSurfaceIndex, World } from "@vital/resolver";
import { dedent } from "./workspace.ts";

const TIME_LIMIT_MS = 60_000;
const MODULE_RULES = distinct(LANGUAGES.map(({ modules }) => modules));

/** `texts` is keyed by `REPO/PATH`. Only source files yield objects, and no file is excluded. */
export async function graphOf(texts, records = []) {
  const files = [];
  for (const id of Object.keys(texts).sort(compareText)) files.push(await extract(id, dedent(texts[id])));
  const world = new World(catalogOf(files));
  const sources = files.filter(({ facts }) => facts);
  const resolutions = sources.map(({ ref, facts }) => resolveFile(ref, facts.body, world));
  const settings = files
    .filter(({ wiring }) => wiring)
    .map(({ ref, wiring }) => ({ ref, ...settingsOf(ref, wiring, world) }));
  const traffic = [...sources.map(({ ref }, index) => ({ ref, ...resolutions[index] })), ...settings]
    .flatMap(({ ref, traffic }) => (traffic ? { ...ref, ...traffic } : []))
    .sort(compareFiles);
  const table = new EndpointTable(
    traffic.map((file) => partOf(file, "wiring")),
    records,
  );
  const requests = traffic.map((file) => partOf(file, "requests"));
  return {
    table,
    requests,
    objects: sources.flatMap(({ ref, facts }) => facts.objects.map((object) => withIds(object, ref))),
    edges: [...resolutions.flatMap(({ edges }) => edges), ...requests.flatMap((file) => edgesOf(file, table))],
    unresolved: resolutions.flatMap(({ unresolved }) => unresolved),
  };
}

const partOf = ({ repo, path, project, isTest, ...parts }, part) => ({
  repo,
  path,
  project,
  isTest,
  items: parts[part],
});

/** A text file is resolved for its wiring alone. */
function settingsOf(ref, wiring, world) {
  const surface = toSurfaceIndex(
    ref,
    { declarations: [], exports: [], wildcards: [] },
    textLanguageOf(ref.path).modules,
  );
  const view = new Proxy(world, { get: (_, key) => (key === "surface" ? () => surface : world[key].bind(world)) });
  return resolveFile(ref, { declarations: [], references: [], uses: [], calls: [], wiring }, view);
}

export const edgesIn = async (texts) =>
  (await graphOf(texts)).edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`);

async function extract(id, text) {
  const [repo, ...parts] = id.split("/");
  const path = parts.join("/");
  const language = languageOfSource(path, text);
  // Copied as a store would, so that no two files share an expression.
  const facts = structuredClone(await language?.extract(text, path, TIME_LIMIT_MS));
  const summary = await MODULE_RULES.find(({ isManifest }) => isManifest(path))?.summarizeManifest(path, text);
  const wiring = language ? undefined : (await textLanguageOf(path).extract(text, path, TIME_LIMIT_MS)).body.wiring;
  return { ref: { repo, path }, facts, wiring, summary, rules: language?.modules };
}

const withIds = ({ key, region, ...object }, ref) => ({
  id: objectId(ref, key),
  ...ref,
  ...object,
  region: typeof region === "string" ? objectId(ref, region) : sharedRegionId(ref, region),
});

function catalogOf(files) {
  const repos = [...groupBy(files, ({ ref }) => ref.repo)].map(([name, own]) => repoOf(name, own));
  const packages = repos.flatMap((repo) => repo.packages);
  return {
    repo: (name) => repos.find((repo) => repo.name === name),
    providers: (ecosystem, name) => packages.filter((offer) => offer.ecosystem === ecosystem && offer.name === name),
    chosenProvider: () => undefined,
    isTestPath,
  };
}

function repoOf(name, files) {
  const sources = files.filter(({ facts }) => facts);
  const surfaces = new Map(
    sources.map(({ ref, facts, rules }) => [ref.path, toSurfaceIndex(ref, facts.surface, rules)]),
  );
  const paths = new Set(surfaces.keys());
  const shared = new Map(sources.flatMap(({ ref, facts }) => (facts.shared.length ? [[ref.path, facts.shared]] : [])));
  const manifests = new Map(files.flatMap(({ ref, summary }) => (summary ? [[ref.path, summary]] : [])));
  const packages = MODULE_RULES.flatMap((rules) => rules.packagesOf({ name, paths, manifests, shared }));
  return {
    name,
    packages: packages.map((offer) => ({ ...offer, repo: name })),
    manifests,
    tree: new SourceTree(paths),
    sharers: (key) => [...shared.keys()].filter((path) => shared.get(path).includes(key)),
    surface: (path) => surfaces.get(path),
  };
}

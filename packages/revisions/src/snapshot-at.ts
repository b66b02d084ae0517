// Shows some repos of a snapshot at other commits, so that all which locates code in the index does so there too.
// There is no second graph: edges and endpoints are still the index's, and only break ties.
import {
  baseName,
  compareFiles,
  distinct,
  distinctFiles,
  type FileRef,
  fileId,
  groupBy,
  isPassage,
  lookUpName,
  parseId,
  type Realm,
  type SearchableObject,
  type SearchBounds,
  type Snapshot,
  shortName,
  sum,
  withinScope,
} from "@vital/model";
import { isWord, termsOf, tokensOf } from "@vital/text";
import type { RepoAtCommit } from "./repo-at-commit.ts";

const MOST_PARSED_FOR_A_NAME = 60;
const MOST_PARSED_FOR_A_TEXT = 12;
const MOST_WORDS = 12;
/** The store's own limit also counts the files that differ, which are then left out. */
const OVERSHOOT = 5;

export class SnapshotAt {
  readonly snapshot: Snapshot;
  /** What a limit left out. */
  readonly cut = new Set<string>();
  readonly #index: Snapshot;
  readonly #repos: Map<string, RepoAtCommit>;

  constructor(index: Snapshot, repos: RepoAtCommit[], inScope: string[]) {
    this.#index = index;
    this.#repos = new Map(repos.map((repo) => [repo.record.name, repo]));
    this.snapshot = {
      // The store's snapshot is an instance, whose methods a spread would lose.
      ...withinScope(index, { repos: inScope }),
      repoRecords: async () => (await index.repoRecords()).map((own) => this.#repos.get(own.name)?.record ?? own),
      successorsIn: async (repo) => (this.#repos.has(repo) ? new Map() : index.successorsIn(repo)),
      files: (files) => this.#files(files),
      outlines: (files) => this.#outlines(files),
      objects: (ids) => this.#objects(ids),
      filesNamed: (names) => this.#filesNamed(names),
      named: (names, bounds, realm) => this.#named(names, bounds, realm),
      termCounts: (terms) => this.#termCounts(terms),
      candidates: (terms, bounds) => this.#search(terms, bounds, "candidates"),
      holdersOfAll: (terms, bounds) => this.#search(terms, bounds, "holdersOfAll"),
    };
  }

  /** Parses the files that have most of these texts' rarest words, so that a search by terms finds their objects. */
  async prepareSearch(texts: string[]): Promise<void> {
    const termOf = (word: string): string => termsOf(word).at(-1) ?? "";
    const all = distinct(texts.flatMap(tokensOf).filter((token) => isWord(token) && termOf(token)));
    const counts = await this.#index.termCounts(distinct(all.map(termOf)));
    const countOf = (word: string): number => counts.get(termOf(word)) ?? 0;
    // Words that the index lacks may be the paste's own edits, so they do not crowd out the others.
    const [unknown, known] = [all.filter((word) => !countOf(word)), all.filter(countOf)];
    const words = [unknown, known.sort((a, b) => countOf(a) - countOf(b))].flatMap((own) => own.slice(0, MOST_WORDS));
    for (const repo of this.#repos.values()) {
      const files = await repo.filesWith(words, {});
      const holders = groupBy(
        files.flatMap(([, own]) => [...own]),
        String,
      );
      const rarityOf = (word: string): number => Math.log(1 + files.length / (holders.get(word)?.length ?? 1));
      const scored = files.map(([path, own]) => ({ path, score: sum([...own].map(rarityOf)) }));
      const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_PARSED_FOR_A_TEXT);
      await repo.parse(best.filter(({ score }) => score >= (best[0]?.score ?? 0) / 2).map(({ path }) => path));
    }
  }

  #isStored = ({ repo, path }: FileRef): boolean => this.#repos.get(repo)?.stored.has(path) ?? true;

  #byRepo(files: FileRef[]): [RepoAtCommit, string[]][] {
    return [...groupBy(distinctFiles(files), ({ repo }) => this.#repos.get(repo))].flatMap(([repo, own]) =>
      repo ? [[repo, own.map(({ path }) => path)] as [RepoAtCommit, string[]]] : [],
    );
  }

  #within({ repos }: SearchBounds): RepoAtCommit[] {
    return [...this.#repos.values()].filter(({ record }) => repos?.includes(record.name) ?? true);
  }

  async #files(refs: FileRef[]): ReturnType<Snapshot["files"]> {
    const files = await this.#index.files(refs.filter(this.#isStored));
    for (const [repo, paths] of this.#byRepo(refs)) files.push(...(await repo.texts(paths)));
    const byId = new Map(files.map((file) => [fileId(file), file]));
    return refs.flatMap((ref) => byId.get(fileId(ref)) ?? []);
  }

  async #parsed(files: FileRef[]): Promise<SearchableObject[]> {
    const own = this.#byRepo(files);
    for (const [repo, paths] of own) await repo.parse(paths);
    return own.flatMap(([repo, paths]) => paths.flatMap((path) => repo.parsed.get(path) ?? []));
  }

  async #outlines(files: FileRef[]): ReturnType<Snapshot["outlines"]> {
    const stored = await this.#index.outlines(files.filter(this.#isStored));
    const byFile = groupBy([...stored, ...(await this.#parsed(files))], fileId);
    return distinctFiles(files).flatMap((file) => byFile.get(fileId(file)) ?? []);
  }

  async #objects(ids: string[]): Promise<SearchableObject[]> {
    const stored = await this.#index.objects(ids.filter((id) => this.#isStored(parseId(id))));
    const byId = new Map([...stored, ...(await this.#parsed(ids.map(parseId)))].map((object) => [object.id, object]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  async #filesNamed(names: string[]): Promise<FileRef[]> {
    const wanted = new Set(names);
    const differing = [...this.#repos].flatMap(([repo, own]) =>
      [...own.differing.keys()].filter((path) => wanted.has(baseName(path))).map((path) => ({ repo, path })),
    );
    return [...(await this.#index.filesNamed(names)).filter(this.#isStored), ...differing].sort(compareFiles);
  }

  async #named(names: string[], bounds: SearchBounds, realm: Realm = "code"): Promise<Map<string, string[]>> {
    const today = await this.#index.named(names, { ...bounds, limit: bounds.limit * OVERSHOOT }, realm);
    const declaring = new Set([...today.values()].flat().map((id) => fileId(parseId(id))));
    for (const repo of this.#within(bounds)) await this.#parseFilesNaming(names, realm, repo, declaring);
    const objects = this.#parsedIn(bounds).filter((object) => isPassage(object) === (realm === "text"));
    const byName = groupBy(objects, lookUpName);
    return new Map(
      names.map((name) => {
        const parsed = byName.get(shortName(name))?.filter((object) => `.${object.name}`.endsWith(`.${name}`)) ?? [];
        const stored = today.get(name)?.filter((id) => this.#isStored(parseId(id))) ?? [];
        return [name, [...parsed.map(({ id }) => id), ...stored].slice(0, bounds.limit)];
      }),
    );
  }

  /** A file that declares the name today is the likeliest to have done so then. */
  async #parseFilesNaming(names: string[], realm: Realm, repo: RepoAtCommit, declaring: Set<string>): Promise<void> {
    const wordsByName = names.map((name) => tokensOf(name).filter(isWord)).filter(({ length }) => length > 0);
    const files = await repo.filesWith(distinct(wordsByName.flat()), { ignoreCase: realm === "text" });
    const declares = (path: string): number => Number(declaring.has(fileId({ repo: repo.record.name, path })));
    const paths = files
      .filter(([, has]) => wordsByName.some((words) => words.every((word) => has.has(word.toLowerCase()))))
      .map(([path]) => path)
      .sort((a, b) => declares(b) - declares(a));
    await repo.parse(paths.slice(0, MOST_PARSED_FOR_A_NAME));
    if (paths.length <= MOST_PARSED_FOR_A_NAME) return;
    const place = `${repo.record.name} at ${repo.revision.ref}`;
    this.cut.add(
      `${paths.length} files of ${place} have the name, and ${MOST_PARSED_FOR_A_NAME} were read. Give its file too, as in PATH#NAME.`,
    );
  }

  #parsedIn(bounds: SearchBounds): SearchableObject[] {
    return this.#within(bounds).flatMap(({ parsed }) => [...parsed.values()].flat());
  }

  /** For each object that has been parsed, those of the terms that it holds. */
  #held(terms: string[], bounds: SearchBounds): { id: string; held: string[] }[] {
    const wanted = new Set(terms);
    return this.#parsedIn(bounds)
      .map(({ id, terms: own }) => ({ id, held: distinct(own.split(" ").filter((term) => wanted.has(term))) }))
      .filter(({ held }) => held.length > 0);
  }

  /** The index stands in for the files that have not been parsed. */
  async #termCounts(terms: string[]): Promise<Map<string, number>> {
    const counts = new Map(await this.#index.termCounts(terms));
    const parsed = groupBy(
      this.#held(terms, { limit: 0 }).flatMap(({ held }) => held),
      String,
    );
    for (const [term, { length }] of parsed) counts.set(term, Math.max(length, counts.get(term) ?? 0));
    return counts;
  }

  async #search(terms: string[], bounds: SearchBounds, how: "candidates" | "holdersOfAll"): Promise<string[]> {
    const found = await this.#index[how](terms, { ...bounds, limit: bounds.limit * OVERSHOOT });
    const fewest = how === "candidates" ? 1 : distinct(terms).length;
    const parsed = this.#held(terms, bounds).filter(({ held }) => held.length >= fewest);
    const ids = parsed.sort((a, b) => b.held.length - a.held.length).map(({ id }) => id);
    const stored = found.filter((id) => this.#isStored(parseId(id)));
    return [ids, stored].flatMap((own) => own.slice(0, bounds.limit));
  }
}

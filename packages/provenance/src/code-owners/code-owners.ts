import { type FileRef, fileId, followPath, getOrCreate, hashText, type RepoRecord } from "@vital/model";
import type { Lookup } from "../lookup.ts";
import type { Owned } from "../results.ts";
import { RuleTree } from "./rule-tree.ts";

const NOT_YET_READ = 'an earlier release indexed the repo: run "vital index"';

const unknown = (reason: string): Owned => ({ owners: [], ownersUnknown: reason });

function ownersInRepo({ codeOwners, prefix }: RepoRecord, rules: string | undefined): (path: string) => Owned {
  if (codeOwners === undefined) return () => unknown(NOT_YET_READ);
  if (codeOwners === null) return () => ({ owners: [] });
  const { path: file, hash, problem } = codeOwners;
  if (problem) return () => unknown(`${file} was not read: ${problem}`);
  if (!rules || hashText(rules) !== hash) return () => unknown(`the stored ${file} is damaged: run "vital index"`);
  const tree = new RuleTree(JSON.parse(rules));
  return (path) => {
    const owners = tree.ownersOf(followPath(prefix.slice(0, -1), path) ?? path);
    return owners ? { owners } : unknown(`${file} has too many wildcards or owners to match so many files`);
  };
}

/**
 * Reads what it takes to give the owners of any path in these files' repos, by the CODEOWNERS that was indexed. The path
 * need not be an indexed file's, and may lead out of an indexed folder with `../`.
 */
export async function codeOwnersOf(files: FileRef[], lookup: Lookup): Promise<(file: FileRef) => Owned> {
  const names = new Set(files.map(({ repo }) => repo));
  const records = (await lookup.records()).filter(({ name }) => names.has(name));
  const withRules = records.flatMap(({ name, codeOwners }) => (codeOwners?.hash ? name : []));
  const stored = withRules.length > 0 ? await lookup.snapshot.inventories(withRules, ["code-owners"]) : [];
  const rules = new Map(stored.map(({ repo, value }) => [repo, value]));
  const repos = new Map(records.map((record) => [record.name, ownersInRepo(record, rules.get(record.name))]));
  const found = new Map<string, Owned>();
  return (file) => getOrCreate(found, fileId(file), () => repos.get(file.repo)?.(file.path) ?? { owners: [] });
}

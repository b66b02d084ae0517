import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isGitUrl, isSameSource, nameOfUrl, parseGitUrl } from "@vital/git";
import { checkName, type RepoRequest, refreshOf, storedRepos } from "@vital/ingest";
import { groupBy, type ProviderChoices, type RepoRecord, unknownRepo, VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import type { Config } from "./config.ts";
import type { Environment } from "./environment.ts";
import { contains, realPath } from "./folders.ts";
import type { SourceFields } from "./schemas.ts";
import { atPlace } from "./validated.ts";
import { newWorktreeFolders } from "./worktree-store.ts";

const NAMED_SOURCE = /^([^=/\\]*)=(.+)$/s;

export interface ScheduledRequest extends RepoRequest {
  /** Seconds between refreshes; 0 for no schedule. */
  every?: number;
}

/**
 * The repos that an index is about: those given, by source or by name; or else all that are configured, stored or
 * `queued`; or else the working folder.
 */
export async function repoRequests(
  { sources, repos, exclude, include, maxFileSize, ref, every }: Omit<SourceFields, "onNotice">,
  environment: Environment,
  queued: RepoRequest[] = [],
): Promise<ScheduledRequest[]> {
  if (ref !== undefined && sources.length === 0 && !repos) {
    throw new VitalError("usage", "--ref needs a repo. Give its path or its git URL too.");
  }
  if (repos && sources.length > 0) throw new VitalError("usage", 'Give "sources" or "repos", not both.');
  const here = environment.toAbsolute(".");
  const config = await environment.config();
  const configured = configuredRepos(config);
  const stored = await storedRepos(environment.store);
  const given = sources.map((written) => asConfigured(toRequest(written, here, stored), configured));
  const known = new Map([...stored, ...queued].map((repo) => [repo.name, repo]));
  const unlisted = [...known.values()].filter(({ name }) => !configured.some((listed) => listed.name === name));
  // A worktree's new store has that worktree, wherever in it the command runs.
  const ofWorktree = (stored.length > 0 ? [] : newWorktreeFolders(environment))
    .filter(
      (folder) =>
        !configured.some(({ source }) => !isGitUrl(source) && (contains(source, folder) || contains(folder, source))),
    )
    .map((folder) => locate(folder, here));
  const all = [...configured, ...unlisted.map(refreshOf), ...ofWorktree];
  const named = repos?.map((name) => all.find((repo) => repo.name === name) ?? refuse(name, all));
  // A repo that was found inside another is refreshed with that one.
  const found = new Set(stored.flatMap(({ name, parent }) => (parent ? name : [])));
  const outer = all.filter(({ name, isImplied }) => !isImplied || !found.has(name));
  const chosen: ScheduledRequest[] = named ?? [given, outer].find((list) => list.length > 0) ?? [locate(".", here)];
  for (const request of chosen) checkName(request, known.get(request.name));
  return withoutRepeats(chosen).map((request) => ({
    ...request,
    ref: ref ?? request.ref,
    excludes: exclude ?? request.excludes,
    includes: include ?? request.includes,
    maxFileBytes: maxFileSize ?? request.maxFileBytes,
    every: every ?? request.every,
    redact: config?.redact,
    forges: config?.forges,
    providers: request.providers ?? (config && unlistedChoices(config, "providers", known.get(request.name))),
    services: request.services ?? (config && unlistedChoices(config, "services", known.get(request.name))),
  }));
}

function refuse(name: string, known: RepoRequest[]): never {
  throw unknownRepo(name, known);
}

/**
 * A configuration's own choices also serve the repos that it does not list. Without any, it clears only the
 * choices that it made, because on a shared server the others may be a colleague's.
 */
function unlistedChoices(
  config: Config,
  kind: "providers" | "services",
  earlier?: Pick<RepoRecord, typeof kind>,
): ProviderChoices | undefined {
  return config[kind] || earlier?.[kind]?.config === config.file ? toChoices(config.file, config[kind]) : undefined;
}

function toChoices(config: string, choices: Config["services"] = {}): ProviderChoices {
  return { config, choices: Object.entries(choices).map(([name, repo]) => [name, repo ?? ""]) };
}

export const configuredRepos = (config: Config | undefined): ScheduledRequest[] =>
  config ? atPlace(config.file, () => reposOf(config)) : [];

function reposOf({ repos, file, ...common }: Config): ScheduledRequest[] {
  const folder = dirname(file);
  return withoutRepeats(
    repos.map(({ source, name, ref, exclude, include, maxFileSize, every, ...own }) => {
      // A folder that is missing may be another machine's, and must not stop the other repos from being indexed.
      if (!source || existsSync(realPath(folder, source))) checkSource(source, folder);
      return {
        ...locate(source, folder, name),
        ref,
        excludes: exclude,
        includes: include,
        maxFileBytes: maxFileSize,
        every,
        providers: toChoices(file, { ...common.providers, ...own.providers }),
        services: toChoices(file, { ...common.services, ...own.services }),
      };
    }),
  );
}

/** A source that the configuration lists takes its name and settings from there. */
function asConfigured(request: RepoRequest, configured: ScheduledRequest[]): ScheduledRequest {
  const listed = configured.find(
    ({ name, source }) => isSameSource(source, request.source) && (!request.replaces || name === request.name),
  );
  return listed ? { ...listed, login: request.login ?? listed.login } : request;
}

function toRequest(written: string, from: string, stored: RepoRecord[]): RepoRequest {
  // A folder may have `=` in its own name.
  const [, name, source = written] = existsSync(realPath(from, written)) ? [] : (NAMED_SOURCE.exec(written) ?? []);
  // A stored repo's folder that has gone is not a typing mistake, so it is not refused here.
  const hasGone = (folder: string): boolean => !existsSync(folder) && stored.some((repo) => repo.source === folder);
  if (!hasGone(realPath(from, source))) checkSource(source, from);
  const request = locate(source, from, name);
  // Its folder's name may have been taken, when it was found inside another repo.
  const outer = stored.flatMap(({ nested = [], source }) =>
    nested.map(([path, repo]) => [join(source, path), repo] as const),
  );
  return { ...request, name: name ?? new Map(outer).get(request.source) ?? request.name };
}

function checkSource(written: string, from: string): void {
  const [folder, shown] = [realPath(from, written), withoutCredentials(written)];
  if (isGitUrl(written)) return;
  if (!written || !existsSync(folder))
    throw new VitalError("usage", `There is no folder at "${shown}". Check the path.`);
  if (!statSync(folder).isDirectory())
    throw new VitalError("usage", `${shown} is a file. Give the folder of its repo.`);
}

function locate(written: string, from: string, name?: string): RepoRequest {
  const replaces = name !== undefined;
  if (isGitUrl(written)) {
    const { url, login } = parseGitUrl(written);
    return { name: name ?? (nameOfUrl(url) || "root"), source: url, replaces, login };
  }
  const folder = realPath(from, written);
  return { name: name ?? (basename(folder) || "root"), source: folder, replaces };
}

function withoutRepeats(requests: ScheduledRequest[]): ScheduledRequest[] {
  return [...groupBy(requests, ({ name }) => name)].flatMap(([name, [first, ...others]]) => {
    const clash = others.find(({ source, ref }) => !isSameSource(source, first?.source ?? "") || ref !== first?.ref);
    if (clash) {
      throw new VitalError(
        "usage",
        `${first?.source} and ${clash.source} would both be called "${name}". Give one as OTHER-NAME=PATH.`,
      );
    }
    return first ?? [];
  });
}

import { checkOut, isGitUrl, isSameSource, type Login, type Tree } from "@vital/git";
import { type ProviderChoices, type RepoRecord, VitalError } from "@vital/model";
import type { Selection } from "./discover/patterns.ts";
import { describeGone, isFolderHere } from "./on-disk.ts";

/** A repo to add or refresh. A setting that it lacks stays as it was. */
export interface RepoRequest {
  name: string;
  /** An absolute path with no links in it, or a git URL with no credentials. */
  source: string;
  /** Whether it may take the name from a repo with another source. */
  replaces: boolean;
  /** Empty for none. */
  ref?: string;
  excludes?: string[];
  includes?: string[];
  /** 0 for the default. */
  maxFileBytes?: number;
  providers?: ProviderChoices;
  services?: ProviderChoices;
  redact?: boolean;
  forges?: RepoRecord["forges"];
  login?: Login;
  /** Whether it only refreshes what the store holds, and so must not bring back a repo that has since been removed. */
  isImplied?: boolean;
}

export type RepoSettings = Selection &
  Pick<RepoRecord, "name" | "source" | "parent" | "ref" | "providers" | "services" | "redact" | "forges">;

/** Without those that are the default, so that equal settings are equal as JSON. */
export function ownSettings(repo: RepoSettings): RepoSettings {
  const {
    name,
    source,
    parent,
    ref,
    excludes,
    includes,
    maxFileBytes,
    providers,
    services,
    redact,
    forges = {},
  } = repo;
  return {
    name,
    source,
    ...(parent && { parent }),
    ...(ref && { ref }),
    excludes,
    ...(includes?.length && { includes }),
    ...(maxFileBytes && { maxFileBytes }),
    ...(providers?.choices.length && { providers }),
    ...(services?.choices.length && { services }),
    ...(redact === false && { redact }),
    ...(Object.keys(forges).length > 0 && { forges }),
  };
}

export const refreshOf = ({ name, source }: Pick<RepoRecord, "name" | "source">): RepoRequest => ({
  name,
  source,
  replaces: false,
  isImplied: true,
});

export function checkName({ name, source, replaces }: RepoRequest, holder: { source: string } | undefined): void {
  if (!name.trim()) {
    throw new VitalError("usage", `The repo's name is empty. Give NAME=${source}, or the source alone.`);
  }
  // It starts every id, and ids are printed one on a line. A repo that is stored already can still be refreshed.
  if (!holder && /[\p{Cc}\p{Zl}\p{Zp}]/u.test(name)) {
    throw new VitalError(
      "usage",
      `The name ${JSON.stringify(name)} has a line break or another control character in it. Give NAME=SOURCE with another name.`,
    );
  }
  if (!holder || replaces || isSameSource(holder.source, source)) return;
  throw new VitalError(
    "usage",
    `The name "${name}" is taken by ${holder.source}. Give OTHER-NAME=${source} to add this one, or ${name}=${source} to replace that.`,
  );
}

/** What the repo's settings will be. Undefined for a refresh of a repo that has since been removed or replaced. */
export function settingsFor(request: RepoRequest, earlier: RepoRecord | undefined): RepoSettings | undefined {
  const { name, isImplied } = request;
  const isSame = earlier && isSameSource(earlier.source, request.source);
  if (isImplied && !isSame) return undefined;
  checkName(request, earlier);
  // Until it is asked for by its own path, a repo that was found inside another has that one's settings.
  if (isImplied && earlier?.parent) return ownSettings(earlier);
  return ownSettings({
    name,
    source: (isSame && !request.replaces ? earlier : request).source,
    ref: request.ref ?? (isSame ? earlier.ref : undefined),
    excludes: request.excludes ?? earlier?.excludes ?? [],
    includes: request.includes ?? earlier?.includes,
    maxFileBytes: request.maxFileBytes ?? earlier?.maxFileBytes,
    providers: request.providers ?? earlier?.providers,
    services: request.services ?? earlier?.services,
    redact: (request.redact ?? (isSame ? earlier.redact : undefined)) === false ? false : undefined,
    forges: request.forges ?? earlier?.forges,
  });
}

export const workingTree = (root: string): Tree => ({ root, isCommit: false, close: async () => {} });

export async function openTree(repo: RepoSettings, { login }: RepoRequest, earlier?: RepoRecord): Promise<Tree> {
  const { name, source, ref } = repo;
  if (!isGitUrl(source) && !isFolderHere(source)) {
    throw new VitalError(
      "failure",
      earlier?.source === source
        ? describeGone(repo)
        : `There is no folder at ${source}, the source of "${name}". Check the path. A worker must see it at that same path, or be given its git URL.`,
    );
  }
  return isGitUrl(source) || ref ? checkOut({ ...repo, login }) : workingTree(source);
}

// Turns `REV` and `REPO=REV` into commits.
import { isGitUrl, listTags } from "@vital/git";
import { findRemoteRevision, findRevision, isShallow } from "@vital/git/revisions";
import { type RepoRecord, unknownRepo, VitalError } from "@vital/model";
import { someOf } from "@vital/text";
import type { OpenRepo } from "./git-repo.ts";
import type { Revision } from "./repo-at-commit.ts";

/** A revision without a repo is tried in so many. A URL's history must first be fetched. */
const MOST_TRIED = { checkouts: 50, urls: 3 };
const TAGS_NAMED = 3;

export interface AskedRevision {
  /** Absent for each repo that has the revision. */
  repo?: string;
  ref: string;
}

/** What the index itself makes of the input. */
export interface Pointers {
  repos: string[];
  /** Whether some of it may be of another repo's earlier code. */
  hasLostParts: boolean;
}

export async function chooseRevisions(
  asked: AskedRevision[],
  records: RepoRecord[],
  pointersOfInput: () => Promise<Pointers>,
  open: OpenRepo,
): Promise<Revision[]> {
  const revisions: Revision[] = [];
  for (const { repo, ref } of asked.filter((own) => own.repo !== undefined)) {
    const record = records.find(({ name }) => name === repo);
    if (!record) throw unknownRepo(repo ?? "", records);
    const found = await revisionIn(record, ref, open);
    if (found instanceof VitalError) throw found;
    revisions.push(found);
  }
  const ref = asked.find(({ repo }) => repo === undefined)?.ref;
  const others = records.filter(({ name }) => !asked.some(({ repo }) => repo === name));
  if (ref === undefined || others.length === 0) return revisions;
  const pointers =
    others.length > 1 ? await pointersOfInput() : { repos: others.map(({ name }) => name), hasLostParts: false };
  return [...revisions, ...(await wherever(ref, others, pointers, open))];
}

async function wherever(ref: string, records: RepoRecord[], pointers: Pointers, open: OpenRepo): Promise<Revision[]> {
  const meant = records.filter(({ name }) => pointers.repos.includes(name));
  const tryIn = async (some: RepoRecord[]): Promise<{ revisions: Revision[]; failures: VitalError[] }> => {
    const outcomes: (Revision | VitalError)[] = [];
    for (const record of some) outcomes.push(await revisionIn(record, ref, open));
    const failures = outcomes.filter((own) => own instanceof VitalError);
    return { revisions: outcomes.flatMap((own) => (own instanceof VitalError ? [] : own)), failures };
  };
  const { revisions, failures } = await tryIn(meant);
  // A clone that cannot be read says more than one that lacks the revision.
  const failure = failures.find(({ kind }) => kind === "failure") ?? failures[0];
  if (failure && revisions.length === 0 && !pointers.hasLostParts) throw failure;

  const others = records.filter((record) => !meant.includes(record) && record.commit !== null);
  const few = (some: RepoRecord[], most: number): RepoRecord[] => (some.length <= most ? some : []);
  const checkouts = few(
    others.filter(({ source }) => !isGitUrl(source)),
    MOST_TRIED.checkouts,
  );
  const found = await Promise.all(checkouts.map(({ source }) => findRevision(source, ref).catch(() => undefined)));
  revisions.push(...(await tryIn(checkouts.filter((_, index) => found[index]))).revisions);
  if (revisions.length > 0) return revisions;

  const urls = few(
    others.filter(({ source }) => isGitUrl(source)),
    MOST_TRIED.urls,
  );
  const fetched = (await tryIn(urls)).revisions;
  if (fetched.length > 0) return fetched;
  if (failure) throw failure;
  const tried = someOf([...checkouts, ...urls].map(({ name }) => name));
  const outcome = tried ? `"${ref}" was not found in ${tried}.` : `Vital cannot tell which repo "${ref}" is of.`;
  throw new VitalError("usage", `${outcome} Name its repo, as in REPO=${ref}.`);
}

/** Gives the error rather than throw it, since another repo may have the revision. */
export async function revisionIn(record: RepoRecord, ref: string, open: OpenRepo): Promise<Revision | VitalError> {
  const { name, source, commit: head } = record;
  if (head === null) {
    return new VitalError(
      "usage",
      `${name} was indexed from a folder with no commits, so it has no revision "${ref}".`,
    );
  }
  // A partial clone's old files must be fetched, which is not worth it for a revision that it lacks.
  const local = isGitUrl(source) ? undefined : await findRevision(source, ref);
  const repo = await open(local ? { ...record, ref: record.ref ?? ref } : record, { fetches: true });
  if (typeof repo === "string") return new VitalError("failure", `Cannot read ${name} at "${ref}". ${repo}`);
  const { folder } = repo.reader;
  const commit = isGitUrl(source) ? await findRemoteRevision(folder, source, ref, head) : local;
  if (!commit) return unknownRevision(record, ref, folder);
  await repo.bring(commit);
  return { repo, ref, commit };
}

async function unknownRevision({ name, source }: RepoRecord, ref: string, folder: string): Promise<VitalError> {
  const isCheckout = !isGitUrl(source);
  if (isCheckout && (await isShallow(folder))) {
    const remedy = `Run "git fetch --unshallow --tags" in ${source}.`;
    return new VitalError("failure", `${name} is a shallow clone, and lacks the revision "${ref}". ${remedy}`);
  }
  const latest = (await listTags(folder)).slice(-TAGS_NAMED).reverse();
  const tags = latest.length > 0 ? `, such as ${latest.map((tag) => tag.name).join(", ")}` : "";
  const fetching = isCheckout ? ` If it is new, run "git fetch --tags" in ${source}.` : "";
  return new VitalError(
    "usage",
    `${name} has no revision "${ref}". Give a commit, a branch or a tag${tags}.${fetching}`,
  );
}

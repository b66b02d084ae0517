// Finds the commit that someone means by a revision or a version number.
import { distinct, VitalError } from "@vital/model";
import { someOf } from "@vital/text";
import { fetchBranches, findCommit } from "./fetch.ts";
import { listTags } from "./tags.ts";

/** As in `1.2.0`, `v1.2.0`, `release-1.2.0`, `pkg/v1.2.0` and `@acme/pkg@1.2.0`. */
const VERSION = /(?:^|[@/_-])v?(\d+(?:\.\d+)+(?:[-+.]?[\da-z][\w.+-]*)?)$/i;
const BARE_VERSION = /^v?\d+\.\d/i;

/** Undefined if there is none. A branch may be only `origin`'s, and a version may be tagged with a prefix. */
export async function findRevision(folder: string, ref: string): Promise<string | undefined> {
  const commit = (await findCommit(folder, ref)) ?? (await findCommit(folder, `refs/remotes/origin/${ref}`));
  return commit ?? commitOfVersion(folder, ref);
}

async function commitOfVersion(folder: string, ref: string): Promise<string | undefined> {
  if (!BARE_VERSION.test(ref)) return undefined;
  const version = ref.replace(/^v/i, "");
  const tags = (await listTags(folder)).filter(({ name }) => VERSION.exec(name)?.[1] === version);
  const plain = tags.filter(({ name }) => BARE_VERSION.test(name));
  const [commit, rival] = distinct((plain.length > 0 ? plain : tags).map((tag) => tag.commit));
  if (!rival) return commit;
  const names = someOf(tags.map(({ name }) => name));
  throw new VitalError("usage", `Several tags have the version ${version}: ${names}. Give one of them.`);
}

/**
 * The same, in Vital's own clone of a URL, where `HEAD` means the indexed commit. A tag or a commit that the clone has is
 * taken as it is. For any other the remote is asked, because a branch may have moved.
 */
export async function findRemoteRevision(
  clone: string,
  source: string,
  ref: string,
  head: string,
): Promise<string | undefined> {
  const own = ref.replace(/^(?:HEAD|@)(?=$|[~^])/, head);
  const isId = /^[\da-f]{7,}(?=$|[~^])/i.test(own);
  const known = (await findCommit(clone, isId ? own : `refs/tags/${own}`)) ?? (await commitOfVersion(clone, own));
  if (known) return known;
  await fetchBranches(clone, source, own);
  return (await findRevision(clone, own)) ?? findCommit(clone, own.replace(/^origin\//, ""));
}

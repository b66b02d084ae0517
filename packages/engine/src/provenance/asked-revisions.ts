import { distinctBy, VitalError } from "@vital/model";
import { isOfOtherRevision, linkIn } from "@vital/provenance";
import type { AskedRevision, Read } from "@vital/revisions";
import { labelOf } from "@vital/text";
import { revision } from "../schemas.ts";

/** Reads `REV` and `REPO=REV`. A revision with a `=` in it needs its repo. */
export function askedRevisions(written: string | string[] = []): AskedRevision[] {
  const asked = [written].flat().map((own): AskedRevision => {
    const [, repo, ref = ""] = /^(?:([^=]+)=)?(.*)$/s.exec(own) ?? [];
    if (ref.trim() && revision.safeParse(ref.trim()).success) return { repo: repo?.trim(), ref: ref.trim() };
    throw new VitalError(
      "usage",
      `"${labelOf(ref)}" is no revision. Give a branch, a tag or a commit, or REPO= and one of those.`,
    );
  });
  const different = distinctBy(asked, (own) => JSON.stringify(own));
  if (distinctBy(different, ({ repo }) => repo).length === different.length) return different;
  throw new VitalError("usage", "A repo can be read at only one revision. For several repos, give REPO=REV for each.");
}

/** Whether the answer must come from git, and not from the index. */
export async function isAboutRevision(
  { target, ref }: { target?: string; ref: AskedRevision[] },
  read: Read,
): Promise<boolean> {
  // Nearly no target is a link, and this saves those a read.
  if (ref.length > 0 || !target || !/\.\w+(?::\d+)?\/|:\/\//.test(target)) return ref.length > 0;
  return read(async (lookup) => {
    const link = await linkIn(target, lookup);
    return link !== undefined && isOfOtherRevision(link, lookup);
  });
}

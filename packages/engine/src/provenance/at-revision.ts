// Answers `provenance` and `show` for other revisions than the indexed ones.
import { distinct, type FileRef } from "@vital/model";
import { type Located, provenanceOf, type ShowRequest, show } from "@vital/provenance";
import type { AtRevision, Origin, Shown } from "@vital/provenance/results";
import type { Read } from "@vital/revisions";
import { atRevisions, type RevisionView, underFormerName, withToday } from "@vital/revisions";
import { withFreshness } from "../freshness.ts";
import { type Finish, locate, type ProvenanceInput, withHistories } from "./answer.ts";

export function provenanceAtRevision(input: ProvenanceInput, read: Read): Promise<Finish> {
  return atRevisions(input, read, async (view) => {
    const { answer: located, notes } =
      input.target === undefined
        ? { answer: await locate(input, view.lookup), notes: [] }
        : await underFormerName(input.target, view, (target) => locate({ ...input, target }, view.lookup));
    const found = await provenanceOf(located, input.limit, view.lookup);
    const { entries: matches, cut } = await withToday(found.matches, view);
    notes.push(...notesOnDrift(located, view), ...notesOnOtherRepos(matches));
    const answer = { ...found, matches, cut: [...found.cut, ...view.cut, ...cut], ...(notes.length > 0 && { notes }) };
    return withHistories(input, located, await withFreshness(answer, indexedAmong(matches), view.today), view.lookup);
  });
}

export function showAtRevision(input: ShowRequest & Pick<ProvenanceInput, "ref">, read: Read): Promise<Shown> {
  return atRevisions(input, read, async (view) => {
    const { answer, notes } = await underFormerName(input.target, view, (target) =>
      show({ ...input, target }, view.lookup),
    );
    const [shown = answer] = (await withToday([answer], view)).entries;
    const all = [...notes, ...shown.notes, ...view.cut, ...notesOnOtherRepos([shown])];
    return withFreshness({ ...shown, notes: all }, indexedAmong([shown]), view.today);
  });
}

/** The files of the index that an answer speaks of. */
const indexedAmong = (entries: (Origin & AtRevision)[]): FileRef[] =>
  entries.flatMap(({ object, ref, today }) => (ref === undefined ? object : (today ?? [])));

const notesOnOtherRepos = (entries: (Origin & AtRevision)[]): string[] =>
  distinct(entries.flatMap(({ object, ref }) => (ref === undefined ? object.repo : []))).map(
    (repo) => `${repo} is answered as it is indexed. To read it at a revision too, add --ref ${repo}=REV.`,
  );

function notesOnDrift(located: Located, view: RevisionView): string[] {
  const repos = located.input === "trace" ? located.parts.flatMap(({ driftedIn }) => driftedIn?.repo ?? []) : [];
  return distinct(repos).flatMap((repo) => {
    const ref = view.revisionOf(repo)?.ref;
    return ref
      ? `Some frames do not fit the lines of ${repo} at ${ref}. Leave out --ref to learn which tags they fit.`
      : [];
  });
}

import { containerOf, familyOf, redacted, roleOf } from "@vital/languages/profiles";
import {
  type Fragment,
  fileId,
  type GraphObject,
  hashText,
  type Layout,
  type LocatedFragment,
  objectId,
  withSlashes,
} from "@vital/model";
import { hasSecretName, holdsCredentials, splitLines, squeezed } from "@vital/text";
import type { IndexedFile, Lookup } from "../lookup.ts";
import { type ObjectSpan, objectsAt } from "../objects-at.ts";
import { plainText } from "../plain-text.ts";
import { searchFor } from "../snippet/search.ts";
import { type Area, allOf, isRedactedOn, Snippet } from "../snippet/snippet.ts";
import { type CandidateFiles, candidateFiles } from "./candidate-files.ts";

/** A shorter text, such as `import os`, is no sign that it came from a file that its path does not name. */
const SHORTEST_DISTINCTIVE_TEXT = 80;
const STATEMENT = /\w\(.*\)| :?= |^\s*(?:import|return) /m;
/** As in the middle of a key */
const ENCODED_LINE = /^[\s"'`+*#/]{0,80}[A-Za-z\d+/]{32}/m;

/** Ties another retriever's fragments to objects, keeping their order. A fragment that spans objects is split. */
export async function locateFragments(
  fragments: Fragment[],
  lookup: Lookup,
): Promise<{ located: LocatedFragment[]; warnings: string[] }> {
  const candidates = await candidateFiles(fragments, lookup);
  const texts = fragments.map(textOf);
  const [snippets] = await Promise.all([
    Snippet.ofEach(texts, lookup),
    lookup.files(candidates.flatMap(({ named, alike }) => [...named, ...alike])),
  ]);

  const located: LocatedFragment[] = [];
  const warnings: string[] = [];
  const seen = new Set<string>();
  for (const [index, fragment] of fragments.entries()) {
    const [snippet, own] = [snippets[index] as Snippet, candidates[index] as CandidateFiles];
    const { text } = snippet;
    const named = [...(await lookup.files(own.named)).values()];
    const label = `fragment ${index + 1}`;
    const reasons = [label];
    const byText = text.trim() ? await likeliestPlace(await areasOf(snippet, fragment, own, lookup), seen, lookup) : [];
    const goesByLines = !text.trim() || (byText.length === 0 && pointsAtSecret(fragment, named));
    const spans = goesByLines ? objectsByLines(fragment, named) : byText;
    for (const { object, lines } of spans) {
      located.push({ object, focus: [lines], label, reasons });
      seen.add(object.id);
    }
    if (spans.length > 0) continue;
    const reason = text.trim() ? whyWithheld(text, fragment, named) : whyUnplaced(fragment, named);
    if (reason) {
      warnings.push(`Fragment ${index + 1} was left out: ${reason}.`);
      continue;
    }
    const safe = await withoutSecrets(text, fragment, named, lookup);
    located.push({ object: textObject(safe, fragment), text: safe, label, reasons: [...reasons, "not in the index"] });
  }
  return { located, warnings };
}

/** A search of a container's file gives lines of its data, which may hold lines of its text. */
function textOf({ path = "", text = "" }: Fragment): string {
  const contained =
    containerOf(path)
      ?.textOnLines(splitLines(text))
      .flatMap((lines) => lines ?? []) ?? [];
  return plainText(contained.join("\n").trim() ? contained.join("\n") : text);
}

/** A text that is not in the index keeps its secrets only if every repo that it may be from does. */
async function withoutSecrets(text: string, fragment: Fragment, named: IndexedFile[], lookup: Lookup): Promise<string> {
  const safe = redacted(text, withSlashes(fragment.path ?? ""));
  if (safe === text) return text;
  const repos = fragment.repo ? [fragment.repo] : named.map(({ repo }) => repo);
  const records = (await lookup.records()).filter(({ name }) => repos.length === 0 || repos.includes(name));
  return records.length > 0 && records.every(({ redact }) => redact === false) ? text : safe;
}

/** With no lines, a fragment is its whole file; with no end, one line. */
function objectsByLines({ start, end }: Fragment, [file, ...others]: IndexedFile[]): ObjectSpan[] {
  return file && others.length === 0 ? objectsAt(file, [start ?? 1, end ?? start ?? file.text.lines.length]) : [];
}

/** The text decides, since lines and paths go stale: as it is, then as it may have been edited, then in any file. */
async function areasOf(snippet: Snippet, fragment: Fragment, own: CandidateFiles, lookup: Lookup): Promise<Area[]> {
  const { repo, path, start = 0, end = start } = fragment;
  const isDistinctive = squeezed(snippet.text).length >= SHORTEST_DISTINCTIVE_TEXT;
  const files = await lookup.texts(own.named.length === 0 && isDistinctive ? own.alike : own.named);
  const exact = files.flatMap((file) => {
    const all = snippet.occurrencesIn(file, start).map(({ lines }): Area => ({ file, lines }));
    const atItsLines = all.find(({ lines: [first] }) => start <= first && first <= end);
    return atItsLines ?? all;
  });
  if (exact.length > 0) return exact;
  const edited = snippet.nearlyIn(files.map(allOf)).filter(({ confidence }) => confidence !== "possible");
  if (edited.length > 0 || (path && !isDistinctive)) return edited;
  return (await searchFor(snippet, lookup, "exactly", repo ? [repo] : undefined)).passages;
}

/** Text that occurs twice is taken for a view of what is already there. */
async function likeliestPlace(areas: Area[], seen: ReadonlySet<string>, lookup: Lookup): Promise<ObjectSpan[]> {
  const files = await lookup.files(areas.map(({ file }) => file));
  const places = areas.map(({ file, lines }) => objectsAt(files.get(fileId(file)) as IndexedFile, lines));
  return places.find((spans) => spans.every(({ object }) => seen.has(object.id))) ?? places[0] ?? [];
}

/** Text from the middle of a secret has no key to be known by, and cannot be found in the index. */
const pointsAtSecret = ({ start, end = start }: Fragment, [file]: IndexedFile[]): boolean =>
  file !== undefined && start !== undefined && isRedactedOn(file, [start, end ?? start]);

function whyWithheld(text: string, { path = "" }: Fragment, named: IndexedFile[]): string | undefined {
  const written = withSlashes(path);
  const isOfSecrets = hasSecretName(written) || (named.length === 0 && holdsCredentials(written));
  if (isOfSecrets) return `${path} is a file of secrets`;
  // Most code that a source file lacks is an edit, and says by its own names what in it is a secret.
  const isEdit = familyOf(written) !== undefined && STATEMENT.test(text) && !ENCODED_LINE.test(text);
  return !isEdit && named.some((file) => file.text.isRedacted)
    ? `its text is not in ${path} as that is indexed, and may be one of its secrets`
    : undefined;
}

function whyUnplaced({ path, start }: Fragment, [file, ...others]: IndexedFile[]): string {
  if (!file) return `${path} is not in the index, and no "text" came with it`;
  if (others.length > 0) return `several repos have ${path}; add "repo"`;
  return `${path} has ${file.text.lines.length} lines in the index, not ${start}`;
}

function textObject(text: string, { repo = "", path = "", start = 1 }: Fragment): GraphObject {
  const name = `text-${hashText(text).slice(0, 12)}`;
  const id = objectId({ repo, path }, name);
  const end = start + splitLines(text).length - 1;
  const layout: Layout = { line: start, start, end, signature: [start, start], doc: null };
  return { id, repo, path, name, kind: "text", role: roleOf(path), region: id, ...layout };
}

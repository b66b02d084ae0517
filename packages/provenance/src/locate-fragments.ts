import {
  distinctFiles,
  type Fragment,
  fileId,
  type GraphObject,
  groupBy,
  hashText,
  type LineRange,
  type LocatedFragment,
  type Snapshot,
  splitLines,
  toLf,
} from "@vital/model";
import { candidateFiles } from "./candidate-files.ts";
import type { Part } from "./objects-at.ts";
import { SearchableFile, squeezed } from "./searchable-file.ts";

/** Ties another retriever's fragments to objects, keeping their order. A fragment that spans objects is split. */
export async function locateFragments(
  fragments: Fragment[],
  snapshot: Snapshot,
  toAbsolute: (path: string) => string,
): Promise<{ located: LocatedFragment[]; warnings: string[] }> {
  const refs = await candidateFiles(fragments, snapshot, toAbsolute);
  const wanted = distinctFiles(refs.flat());
  const outlines = groupBy(await snapshot.outlines(wanted), fileId);
  const files = new Map(
    (await snapshot.files(wanted)).map((file) => [
      fileId(file),
      new SearchableFile(file.text, outlines.get(fileId(file)) ?? []),
    ]),
  );

  const located: LocatedFragment[] = [];
  const warnings: string[] = [];
  const seen = new Set<string>();
  fragments.forEach((fragment, index) => {
    const own = (refs[index] ?? []).flatMap((ref) => files.get(fileId(ref)) ?? []);
    const reasons = [`fragment ${index + 1}`];
    const text = toLf(fragment.text ?? "")
      .replace(/^\uFEFF/, "")
      .toWellFormed();
    const parts = text.trim() ? partsByText(text, fragment, own, seen) : partsByLines(fragment, own);
    for (const { object, lines } of parts) {
      located.push({ object, focus: lines && [lines], reasons });
      seen.add(object.id);
    }
    if (parts.length > 0) return;
    if (text.trim())
      located.push({ object: textObject(text, fragment), text, reasons: [...reasons, "not in the index"] });
    else warnings.push(`Fragment ${index + 1} was left out: ${whyUnplaced(fragment, own)}.`);
  });
  return { located, warnings };
}

/** With no lines, a fragment is its whole file; with no end, one line. */
function partsByLines({ start, end }: Fragment, files: SearchableFile[]): Part[] {
  const [file, ...namesakes] = files;
  return file && namesakes.length === 0 ? file.partsAt([start ?? 1, end ?? start ?? file.lineCount]) : [];
}

/** The text decides, since lines go stale. Text that occurs twice is taken for a view of what is already there. */
function partsByText(
  text: string,
  { start = 0, end = start }: Fragment,
  files: SearchableFile[],
  seen: ReadonlySet<string>,
): Part[] {
  const needle = squeezed(text);
  const claimed: LineRange = [start, end];
  const places = files.flatMap((file) => file.find(needle, claimed).map((range) => file.partsAt(range)));
  return places.find((parts) => parts.every(({ object }) => seen.has(object.id))) ?? places[0] ?? [];
}

function whyUnplaced({ path, start }: Fragment, [file, ...namesakes]: SearchableFile[]): string {
  if (!file) return `${path} is not in the index, and no "text" came with it`;
  if (namesakes.length > 0) return `several repos have ${path}; add "repo"`;
  return `${path} has ${file.lineCount} lines in the index, not ${start}`;
}

function textObject(text: string, { repo = "", path = "", start = 1 }: Fragment): GraphObject {
  const name = `text-${hashText(text).slice(0, 12)}`;
  const id = `${fileId({ repo, path })}#${name}`;
  const end = start + splitLines(text).length - 1;
  return {
    id,
    repo,
    path,
    name,
    kind: "text",
    region: id,
    line: start,
    start,
    end,
    signature: [start, start],
    doc: null,
  };
}

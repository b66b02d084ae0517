import { getOrCreate, isPassage, isType, sum } from "@vital/model";
import { linesIn } from "@vital/text";
import { type Candidate, holds } from "./candidate.ts";
import { passageShapesOf } from "./passage-shapes.ts";
import { estimateFrame, estimateLines } from "./render.ts";
import { type ShapeSettings, shapesOf, WORTH } from "./shapes.ts";

/** Up to this many tokens, a view is too small to be worth a heading of its own. */
const BRIEF_TOKENS = 70;
/** A line range in a heading, and a gap's marker. */
const ENTRY_TOKENS = 5;
/** What a brief view keeps of its worth, so that the objects that matter most still stand alone. */
const BRIEF_WORTH = 0.98;

/** One way to show a candidate. */
export interface View {
  candidate: Candidate;
  /** Its place among the candidate's views: a larger one replaces a smaller. */
  size: number;
  /** Most important first: what exceeds the object cap is cut from the end. */
  lines: number[];
  /** Whether it may share a heading with others of its file. */
  isBrief: boolean;
  estimate: number;
  worth: number;
}

export interface ViewSettings extends ShapeSettings {
  /** The candidates of each region. */
  regions: ReadonlyMap<string, Candidate[]>;
  /** From `groupByOwner`. */
  byOwner: ReadonlyMap<string, Candidate[]>;
  outlines: boolean;
  /** So many are required that they too may share headings. */
  hasManyRequired: boolean;
}

const ownerKey = (region: string, name: string): string => `${region}\0${name}`;

/** Lists each candidate under every name that its own continues, so that none is held against its whole region. */
export function groupByOwner(candidates: Candidate[]): Map<string, Candidate[]> {
  const groups = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const { region, name } = candidate.object;
    for (let dot = name.indexOf("."); dot >= 0; dot = name.indexOf(".", dot + 1)) {
      getOrCreate(groups, ownerKey(region, name.slice(0, dot)), () => []).push(candidate);
    }
  }
  return groups;
}

/** A candidate's views, each larger than the last and worth more. */
export function viewsOf(candidate: Candidate, settings: ViewSettings): View[] {
  const { object, source, role, required, relevance } = candidate;
  const members = settings.byOwner.get(ownerKey(object.region, object.name)) ?? [];
  const inner = members.filter((other) => holds(candidate, other));
  const isIndexedPassage = isPassage(object) && source.module !== undefined;
  const mayShareHeading = settings.outlines && role === "primary" && (!required || settings.hasManyRequired);
  const mayBeBrief = mayShareHeading && object.kind !== "module" && !isIndexedPassage;
  const shapes = isIndexedPassage ? passageShapesOf(candidate, settings) : shapesOf(candidate, inner, settings);
  const all = shapes.flatMap(({ lines, share, isForOutline }) => {
    const tokens = estimateLines(source, lines);
    // Where members can join an outline themselves, a type is worth no more for listing them.
    const worth = relevance * share + (settings.outlines && isType(object) ? 0 : worthOfInner(inner, new Set(lines)));
    const alone = { lines, isBrief: false, estimate: tokens + estimateFrame(object), worth };
    const brief = { lines, isBrief: true, estimate: tokens + ENTRY_TOKENS, worth: worth * BRIEF_WORTH };
    return [
      ...(mayBeBrief && (isForOutline || tokens <= BRIEF_TOKENS) ? [brief] : []),
      ...(isForOutline ? [] : [alone]),
    ];
  });

  const views: View[] = [];
  for (const view of all.sort((a, b) => a.estimate - b.estimate || b.worth - a.worth)) {
    if (view.lines.length > 0 && view.worth > (views.at(-1)?.worth ?? -1))
      views.push({ ...view, candidate, size: views.length });
  }
  return views;
}

/** Showing an object also shows those inside it, in part or whole. */
function worthOfInner(inner: Candidate[], lines: ReadonlySet<number>): number {
  return sum(
    inner.map(({ object, relevance }) => {
      if (!lines.has(object.line)) return 0;
      const isWhole = linesIn([object.line, object.end]).every((line) => lines.has(line));
      return relevance * (isWhole ? 1 : isPassage(object) ? 0 : WORTH.call.signature);
    }),
  );
}

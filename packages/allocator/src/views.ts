import { distinct, isType, linesIn, sum } from "@vital/model";
import { type Candidate, holds } from "./candidate.ts";
import { byInterest, codeLines, outlineLines, type QueryWords, signatureLines, summaryLines } from "./line-order.ts";
import { estimateFrame, estimateLine } from "./render.ts";

/** The share of an object's worth that each way of showing it delivers. */
const WORTH = { signatureToRead: 0.2, signature: 0.38, smallWindow: 0.54, window: 0.75, abridged: 0.92, full: 1 };
const SMALL_WINDOW_SHARE = 1 / 4;

/** One way to show a candidate. */
export interface View {
  candidate: Candidate;
  /** Its place among the candidate's views: a larger one replaces a smaller. */
  size: number;
  /** Most important first: what exceeds the object cap is cut from the end. */
  lines: number[];
  estimate: number;
  worth: number;
}

export interface ViewSettings {
  objectCap: number;
  queryWords: QueryWords;
  /** The candidates of each region. */
  regions: ReadonlyMap<string, Candidate[]>;
}

/** A candidate's views, each larger than the last. */
export function viewsOf(candidate: Candidate, settings: ViewSettings): View[] {
  const inner = (settings.regions.get(candidate.object.region) ?? []).filter((other) => holds(candidate, other));
  const views: View[] = [];
  for (const [lines, share] of shapesOf(candidate, inner, settings)) {
    if (lines.length <= (views.at(-1)?.lines.length ?? 0)) {
      const last = views.at(-1);
      if (last) last.worth = Math.max(last.worth, candidate.relevance * share);
      continue;
    }
    const worth = candidate.relevance * share + worthOfInner(inner, new Set(lines));
    views.push({ candidate, size: views.length + 1, lines, estimate: estimate(candidate, lines), worth });
  }
  return views;
}

function estimate({ object, source }: Candidate, lines: number[]): number {
  return estimateFrame(object) + sum(lines.map((line) => estimateLine(source.line(line))));
}

function shapesOf(
  candidate: Candidate,
  inner: Candidate[],
  settings: ViewSettings,
): [lines: number[], share: number][] {
  const { object, source } = candidate;
  const { objectCap, queryWords } = settings;
  const signature = signatureLines(candidate);
  const opening = distinct([...signature, ...summaryLines(candidate)]);
  const code = codeLines(candidate);
  const abridged = distinct([...opening, ...code]);
  const full = distinct([...abridged, ...source.linesOf(object)]);
  const fits = (lines: number[]): boolean => estimate(candidate, lines) <= objectCap;
  const upTo = (tokens: number, lines: number[]): number[] => {
    let left = tokens - estimateFrame(object);
    return lines.filter((line, index) => {
      left -= estimateLine(source.line(line));
      return left >= 0 || index === 0;
    });
  };

  const shapes: [number[], number][] = [[signature, candidate.needsBody ? WORTH.signatureToRead : WORTH.signature]];
  const smallWindow = objectCap * SMALL_WINDOW_SHARE;
  if (estimate(candidate, abridged) > 2 * smallWindow) {
    const relevance = new Map(inner.map((member) => [member.object.id, member.relevance]));
    const outline = isType(object) ? outlineLines(candidate, ({ id }) => relevance.get(id) ?? 0, queryWords) : [];
    const pointedAt = candidate.focus
      ? linesIn(candidate.focus).filter((line) => object.start <= line && line <= object.end)
      : [];
    const isOutlined = outline.length > 0;
    const rest = isOutlined
      ? [...(pointedAt.length < full.length / 2 ? pointedAt : []), ...outline]
      : byInterest(code, candidate, queryWords);
    const window = distinct([...opening, ...rest]);
    shapes.push([upTo(smallWindow, window), WORTH.smallWindow]);
    if (!fits(abridged)) shapes.push([upTo(objectCap, window), WORTH.window]);
  }
  if (fits(abridged)) shapes.push([abridged, WORTH.abridged]);
  if (fits(full)) shapes.push([full, WORTH.full]);
  return shapes;
}

/** Showing a class also shows its members, in part or whole. */
function worthOfInner(inner: Candidate[], lines: ReadonlySet<number>): number {
  return sum(
    inner.map(({ object, relevance }) => {
      if (!lines.has(object.line)) return 0;
      return (
        relevance *
        (linesIn([object.line, object.end]).every((line) => lines.has(line)) ? WORTH.abridged : WORTH.signature)
      );
    }),
  );
}

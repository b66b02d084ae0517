// Settles which item shows each chosen line of one file.
import { getOrCreate } from "@vital/model";
import { type Candidate, holds } from "./candidate.ts";
import type { View } from "./views.ts";

/** What one heading shows. */
export interface Block {
  candidate: Candidate;
  /** Ascending. */
  lines: number[];
  /** The other chosen objects that it shows. */
  included: Candidate[];
}

/**
 * A primary takes in the members that it shows anyway, and those that are shown briefly. Any other member takes its
 * lines out of its type's. The remaining brief views share the file's outline, if there may be one.
 */
export function layOut(views: View[], mayOutline: boolean): Block[] {
  const blocks: Block[] = [];
  const blockAt = new Map<number, Block>();
  const parentOf = ({ candidate, lines, isBrief }: View): Block | undefined =>
    blocks.findLast(
      (block) =>
        block.candidate.role === "primary" &&
        holds(block.candidate, candidate) &&
        (isBrief ||
          block.candidate.object.line === candidate.object.line ||
          lines.every((n) => blockAt.get(n) === block)),
    );
  const open = (candidate: Candidate): Block => {
    blocks.push({ candidate, lines: [], included: [] });
    return blocks.at(-1) as Block;
  };
  const assign = (lines: number[], block: Block): void => {
    for (const line of lines) if (!isNameLine(line, blockAt.get(line))) blockAt.set(line, block);
  };

  const unplaced: View[] = [];
  for (const view of outerViewsFirst(views)) {
    const parent = parentOf(view);
    if (!parent && view.isBrief) unplaced.push(view);
    else assign(view.lines, parent ?? open(view.candidate));
    parent?.included.push(view.candidate);
  }

  const isFree = (line: number): boolean => !blockAt.has(line);
  const outline = mayOutline && !blocks.some(isModule) ? outlineOf(unplaced) : undefined;
  if (outline) blocks.push(outline);
  for (const { candidate, lines } of unplaced) {
    if (outline) assign([...candidate.source.headersAbove(candidate.object), ...lines].filter(isFree), outline);
    else if (isFree(candidate.object.line)) assign(lines.filter(isFree), open(candidate));
  }
  return withLines(blockAt);
}

const isModule = ({ candidate }: Block): boolean => candidate.object.kind === "module";

const isNameLine = (line: number, block: Block | undefined): boolean =>
  block !== undefined && !isModule(block) && block.candidate.object.line === line;

/** Of two with the same lines, the one with the shorter name holds the other. */
function outerViewsFirst(views: View[]): View[] {
  const size = ({ candidate: { object } }: View): number =>
    object.kind === "module" ? Number.MAX_SAFE_INTEGER : object.end - object.start;
  return views.toSorted((a, b) => size(b) - size(a) || a.candidate.object.name.length - b.candidate.object.name.length);
}

/** One brief view needs no outline: it has a heading of its own for the same price. */
function outlineOf(views: View[]): Block | undefined {
  const included = views.map(({ candidate }) => candidate).sort((a, b) => b.relevance - a.relevance);
  const [best, second] = included;
  if (!best?.source.module || !second) return undefined;
  const reasons = ["an outline of what else its file offers"];
  return { candidate: { ...best, object: best.source.module, reasons }, lines: [], included };
}

function withLines(blockAt: ReadonlyMap<number, Block>): Block[] {
  const linesOf = new Map<Block, number[]>();
  for (const line of Uint32Array.from(blockAt.keys()).sort()) {
    const block = blockAt.get(line) as Block;
    const lines = getOrCreate(linesOf, block, () => []);
    // A gap of one blank line would cost more as a marker, and hides nothing.
    const isAfterBlank =
      lines.at(-1) === line - 2 && !blockAt.has(line - 1) && block.candidate.source.isBlank(line - 1);
    if (isAfterBlank) lines.push(line - 1);
    lines.push(line);
  }
  return [...linesOf].map(([block, lines]) => ({ ...block, lines }));
}

// tree-sitter's own recovery may spend the next declaration on an error, or the rest of the file. So the smallest pieces
// that do not parse are taken out, the rest is parsed without them, and each is put back as it parses alone.
import type { Layout } from "../grammar.ts";
import type { Span, SyntaxNode } from "../node.ts";
import type { Parsed, ParsePiece } from "../parsed.ts";
import { type Edit, edited, nodesIn, parseEdited } from "./edits.ts";
import { type Body, Outline, type Piece } from "./pieces.ts";

/** How much text the search may parse, in lengths of the file and beyond that. Then it keeps what it has found. */
const BUDGET = { lengths: 8, characters: 100_000 };
/** A text with more errors is hardly code. */
const MOST_EDITS = 500;
const MAX_DEPTH = 12;
const LARGE = 4000;

/**
 * Which pieces are taken out: those near an error that do not parse alone, any that do not, or all that are near an
 * error. The last is for pieces that fail only together, as two do that lack the comma between them.
 */
const SEARCHES = ["near", "everywhere", "together"] as const;
type Search = (typeof SEARCHES)[number];

/** The code that makes a piece stand as it does in its file: the headers around it, and their closers. */
interface Context {
  before: string;
  after: string;
  depth: number;
}

/** Gives the tree of a text that was parsed with errors. It is the source, or a rewrite of the same length. */
export function isolateErrors(
  text: string,
  source: string,
  parsed: Parsed,
  layout: Layout,
  parse: ParsePiece,
): SyntaxNode {
  const outline = new Outline(text, source, layout);
  const { whole } = outline;
  if (!whole) return parsed.root;
  const isolation = new Isolation(text, outline, layout, parsed.errors, parse);
  const context = { before: `${layout.prelude ?? ""}\n`, after: "\n", depth: 0 };
  let best = parsed;
  for (const search of SEARCHES) {
    const edits = isolation.editsIn(whole, context, search);
    if (edits.length > 0 && (best === parsed || isolation.hasBudget)) best = parseEdited(text, edits, parse);
    if (best.errors.length === 0) break;
  }
  return best.root;
}

class Isolation {
  readonly #text: string;
  readonly #outline: Outline;
  readonly #layout: Layout;
  readonly #errors: Span[];
  readonly #parse: ParsePiece;
  #budget: number;

  constructor(text: string, outline: Outline, layout: Layout, errors: Span[], parse: ParsePiece) {
    this.#text = text;
    this.#outline = outline;
    this.#layout = layout;
    this.#errors = errors;
    this.#parse = parse;
    this.#budget = BUDGET.lengths * text.length + BUDGET.characters;
  }

  get hasBudget(): boolean {
    return this.#budget > 0;
  }

  /** What makes a body parse. */
  editsIn(body: Body, context: Context, search: Search): Edit[] {
    const pieces = this.#outline.piecesIn(body);
    const edits: Edit[] = [];
    const parse = (first: Piece, last: Piece): boolean =>
      this.#parses(this.#text.slice(first.start, last.end), context);
    for (let index = 0; index < pieces.length && this.hasBudget && edits.length < MOST_EDITS; index++) {
      const [previous, piece, next] = [pieces[index - 1], pieces[index] as Piece, pieces[index + 1]];
      const isNear = !this.#outline.isBalanced(piece) || this.#hasError(piece.start, next?.end ?? body.end);
      if (!isNear && search !== "everywhere") continue;
      if (!this.#isLargeAndBroken(piece) && parse(piece, piece)) {
        if (search === "together") edits.push(this.#takenOut(piece, body, context));
        continue;
      }
      const inner = this.#editsInside(piece, context);
      if (inner) edits.push(...inner);
      // The layout may have parted what belongs together.
      else if (next && parse(piece, next)) index++;
      else if (!previous || (edits.at(-1)?.end ?? 0) > previous.start || !parse(previous, piece))
        edits.push(this.#takenOut(piece, body, context));
    }
    return edits;
  }

  /** Such a piece is quicker to take apart than to parse. */
  #isLargeAndBroken({ start, end }: Piece): boolean {
    return end - start > LARGE && this.#errors.some((error) => start < error.start && error.end < end);
  }

  /** What makes a piece parse and leaves its header, if that can be done. */
  #editsInside(piece: Piece, context: Context): Edit[] | undefined {
    const bodies = context.depth < MAX_DEPTH ? this.#outline.bodiesIn(piece) : [];
    if (bodies.length === 0) return undefined;
    const closer = this.#outline.closersFor(piece, bodies) || this.#layout.closer;
    const endings: Edit[][] = closer ? [[], [{ start: piece.end, end: piece.end, text: `\n${closer}` }]] : [[]];
    // A list in round brackets may be needed where it stands, as a condition is.
    const blocks = bodies.filter(({ opener }) => opener !== "(" && opener !== "[");
    for (const emptied of blocks.length < bodies.length ? [blocks, bodies] : [blocks]) {
      const emptying = emptied.map((body) => ({ ...body, text: body.opener ? "" : (this.#layout.filler ?? "") }));
      const ending = endings.find((own) => this.#parses(edited(this.#text, piece, [...emptying, ...own]), context));
      if (!ending) continue;
      for (const search of SEARCHES) {
        const edits = emptied.flatMap((body) =>
          this.editsIn(body, this.#contextOf(body, piece, [...emptying, ...ending], context), search),
        );
        edits.push(...ending);
        if (!this.hasBudget || this.#parses(edited(this.#text, piece, edits), context)) return edits;
      }
    }
    return undefined;
  }

  /** `emptying` leaves only the piece's headers and closers. */
  #contextOf(body: Body, piece: Piece, emptying: Edit[], { before, after, depth }: Context): Context {
    const above = emptying.filter(({ start }) => start < body.start);
    const below = emptying.filter(({ start }) => start >= body.end);
    const filler = body.opener ? "" : this.#fillerAt(body.start);
    return {
      before: before + edited(this.#text, { start: piece.start, end: body.start }, above) + filler,
      after: edited(this.#text, { start: body.end, end: piece.end }, below) + after,
      depth: depth + 1,
    };
  }

  #takenOut(piece: Piece, body: Body, { before, after }: Context): Edit {
    const { root } = this.#parse(before + this.#textOf(piece) + after, piece.start - before.length);
    // Two statements keep an indented block in the tree, and show which node it is.
    const text = body.opener ? "" : this.#fillerAt(piece.start) + this.#layout.filler;
    const isDamaged = this.#outline.bodiesIn(piece).length > 0 || !this.#outline.isBalanced(piece);
    const nodes = nodesIn(piece, root);
    return { ...piece, text, nodes: isDamaged ? this.#withoutStrays(nodes, piece) : nodes };
  }

  /** The locals of a function that has lost its header are not the members of its class. */
  #withoutStrays(nodes: readonly SyntaxNode[], piece: Piece): SyntaxNode[] {
    const kept = nodes.filter(({ start }) => !this.#outline.isUnder(piece, start));
    for (const node of kept) if (node.type === "ERROR") node.replaceChildren(this.#withoutStrays(node.children, piece));
    return kept;
  }

  /** A statement, and the indentation of the next. */
  #fillerAt(offset: number): string {
    const line = this.#text.slice(this.#text.lastIndexOf("\n", offset) + 1, offset);
    return `${this.#layout.filler}\n${line.replace(/\S.*/, "")}`;
  }

  #parses(text: string, { before, after }: Context): boolean {
    // An item of a list stands alone here.
    const whole = before + text.replace(/,$/, "") + after;
    this.#budget -= whole.length;
    return this.#parse(whole, 0).errors.length === 0;
  }

  #hasError(start: number, end: number): boolean {
    return this.#errors.some((error) => error.start <= end && start <= error.end);
  }

  #textOf({ start, end }: Span): string {
    return this.#text.slice(start, end);
  }
}

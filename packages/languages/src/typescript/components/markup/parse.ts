// Markup as a plain tree of offsets. Text is always read from the source, so the parser may be shown a masked copy.
import { type Ast, type ParseOptions, type ParseSourceSpan, parse, TagContentType } from "angular-html-parser";
import type { Span, SyntaxNode } from "../../../syntax/node.ts";
import { blanked, Rewrite } from "../../../syntax/rewrite.ts";

/** A piece of the source. */
export interface Piece extends Span {
  text: string;
}

export interface Attribute {
  name: Piece;
  /** Without its quotes. */
  value: Piece | undefined;
}

export interface Element extends Span {
  is: "element";
  name: Piece;
  attributes: Attribute[];
  /** Between its tags. */
  content: Span;
  children: MarkupNode[];
}

/** `@name (parameters) { children }`, or `@let name = value;` with `name = value` as its parameter. */
export interface Block {
  is: "block";
  name: string;
  parameters: Piece[];
  children: MarkupNode[];
}

export type MarkupNode = Element | Block | (Piece & { is: "text" });

export interface Markup {
  nodes: MarkupNode[];
  hasErrors: boolean;
}

export interface MarkupSyntax {
  /** A copy of the same length, in which code is hidden that could be taken for markup. */
  masked: string;
  hasBlocks?: boolean;
  /** Whether a top-level element, by its name and its `lang`, holds text of another kind. */
  isRaw?(name: string, lang: string | undefined): boolean;
}

/** `{{ … }}`. One that is left open does not run into the next. */
const INTERPOLATION = /\{\{(?!\{)((?:(?!\{\{|\}\})[\s\S])*)\}\}/g;

export const maskInterpolations = (text: string): string =>
  text.replace(INTERPOLATION, (_, code: string) => `{{${"_".repeat(code.length)}}}`);

export const interpolationsIn = (piece: Piece): Piece[] =>
  [...piece.text.matchAll(INTERPOLATION)].map(({ 0: all, index }) => partOf(piece, index + 2, index + all.length - 2));

export const partOf = ({ start, text }: Piece, from: number, to = text.length): Piece => ({
  start: start + from,
  end: start + to,
  text: text.slice(from, to),
});

export const trimmed = (piece: Piece): Piece =>
  partOf(piece, piece.text.length - piece.text.trimStart().length, piece.text.trimEnd().length);

/** The markup in a script's string. Its substitutions and escapes are blanked. */
export function stringPiece(string: SyntaxNode): Piece {
  const whole = new Rewrite(string.text);
  for (const { start, end } of string.childrenOfType("template_substitution")) {
    whole.blank({ start: start - string.start, end: end - string.start });
  }
  const text = whole.apply().replace(/\\(?:[nt]|(?=["'\n]))/g, blanked);
  return partOf({ start: string.start, end: string.end, text }, 1, text.length - 1);
}

export const wholeOf = (text: string): Piece => ({ start: 0, end: text.length, text });

/** The pieces that a pattern captures. It needs the `d` flag. */
export const captured = (piece: Piece, pattern: RegExp): (Piece | undefined)[] =>
  (pattern.exec(piece.text)?.indices ?? []).slice(1).map((range) => range && partOf(piece, ...range));

export const attributeOf = ({ attributes }: Element, ...names: string[]): Attribute | undefined =>
  attributes.find(({ name }) => names.includes(name.text));

export function parseMarkup(source: Piece, { masked, hasBlocks, isRaw }: MarkupSyntax): Markup {
  const getTagContentType: ParseOptions["getTagContentType"] = (name, _, hasParent, attributes) => {
    const lang = attributes.find((attribute) => attribute.name === "lang")?.value;
    return !hasParent && isRaw?.(name, lang) ? TagContentType.RAW_TEXT : undefined;
  };
  // Entities do not matter, and an unknown one would be an error.
  const { rootNodes, errors } = parse(masked.replaceAll("&", "_"), {
    canSelfClose: true,
    isTagNameCaseSensitive: true,
    tokenizeAngularBlocks: hasBlocks,
    tokenizeAngularLetDeclaration: hasBlocks,
    getTagContentType,
  });
  // A stray closing tag hides no code.
  const hasErrors = errors.some(({ msg }) => !/^(?:Unexpected closing tag|Void elements)/.test(msg));
  return { nodes: toNodes(rootNodes, source), hasErrors };
}

function toNodes(nodes: Ast.Node[], source: Piece): MarkupNode[] {
  const pieceAt = ({ start, end }: ParseSourceSpan): Piece => partOf(source, start.offset, end.offset);
  return nodes.flatMap((node): MarkupNode | MarkupNode[] => {
    switch (node.kind) {
      case "text":
        return { is: "text", ...pieceAt(node.sourceSpan) };
      case "element":
        return toElement(node, source);
      case "block": {
        const parameters = node.parameters.map(({ sourceSpan }) => pieceAt(sourceSpan));
        return { is: "block", name: node.name, parameters, children: toNodes(node.children, source) };
      }
      case "letDeclaration": {
        const parameters = [partOf(source, node.nameSpan.start.offset, node.valueSpan.end.offset)];
        return { is: "block", name: "let", parameters, children: [] };
      }
      case "expansion": {
        const children = node.cases.flatMap(({ expression }) => toNodes(expression, source));
        return { is: "block", name: "switch", parameters: [pieceAt(node.switchValueSourceSpan)], children };
      }
      default:
        return [];
    }
  });
}

function toElement(node: Ast.Element, source: Piece): Element {
  const pieceAt = ({ start, end }: ParseSourceSpan): Piece => partOf(source, start.offset, end.offset);
  const [opening, children] = [pieceAt(node.startSourceSpan), toNodes(node.children, source)];
  const closing = node.endSourceSpan && pieceAt(node.endSourceSpan);
  const lastChild = children.findLast((child) => child.is !== "block");
  const end = closing?.end ?? lastChild?.end ?? opening.end;
  return {
    is: "element",
    start: opening.start,
    end,
    // The parser adds a namespace to its own names.
    name: partOf(opening, 1, 1 + opening.text.slice(1).search(/[\s/>]|$/)),
    attributes: node.attrs.map(({ keySpan, sourceSpan, valueSpan }) => ({
      name: pieceAt(keySpan ?? sourceSpan),
      value: valueSpan && withoutQuotes(pieceAt(valueSpan)),
    })),
    content: { start: opening.end, end: Math.max(opening.end, closing?.start ?? end) },
    children,
  };
}

const withoutQuotes = (value: Piece): Piece =>
  /^["']/.test(value.text) ? partOf(value, 1, value.text.length - 1) : value;

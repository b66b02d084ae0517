// Reads a Pug template as far as Vue needs it: tags, their attributes and text, nested by indentation.
import {
  type Attribute,
  type Element,
  type MarkupNode,
  type Piece,
  partOf,
} from "../typescript/components/markup/parse.ts";

const INDENT = /(?:[ \t]*\n)*([ \t]*)/y;
/** A name, and any classes and id. With no name, it is a `div`. */
const TAG = /(?=[A-Za-z]|[.#][A-Za-z_-])([A-Za-z](?:[\w-]|:(?=\w))*)?(?:[.#][\w-]+)*/dy;
const ATTRIBUTE =
  /[\s,]*(?:"([^"]+)"|'([^']+)'|([^\s,=()]+))(?:\s*!?=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|`([^`]*)`|[^\s,()]+))?/dsy;
const ATTRIBUTES_END = /[\s,]*\)(?:[.#][\w-]+)*/y;

export const parsePug = (source: Piece): MarkupNode[] => new PugReader(source).read();

class PugReader {
  readonly #source: Piece;
  #at = 0;

  constructor(source: Piece) {
    this.#source = source;
  }

  read(): MarkupNode[] {
    const nodes: MarkupNode[] = [];
    /** What each line above that is still open holds: markup, text, or a comment. */
    const open: { indent: number; children: MarkupNode[]; isText: boolean }[] = [];
    while (this.#at < this.#source.text.length) {
      const indent = this.#take(INDENT)?.[1]?.length ?? 0;
      while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
      let { children, isText } = open.at(-1) ?? { children: nodes, isText: false };
      if (!isText && this.#take(/\/\//y)) [children, isText] = [[], true];
      for (let element = isText ? undefined : this.#element(); element; ) {
        children.push(element);
        children = element.children;
        isText = this.#take(/\.(?=[ \t]*\n)/y) !== undefined;
        element = this.#take(/: +/y) && this.#element();
      }
      const start = this.#at;
      this.#take(/(?:\{\{[^{}]*\}\}|[^\n])*\n?/y);
      children.push({ is: "text", ...partOf(this.#source, start, this.#at) });
      open.push({ indent, children, isText });
    }
    return nodes;
  }

  #element(): Element | undefined {
    const tag = this.#take(TAG);
    if (!tag) return undefined;
    const name = this.#group(tag, 1) ?? { ...partOf(this.#source, tag.index, tag.index), text: "div" };
    const attributes: Attribute[] = [];
    while (this.#take(/\(/y)) {
      for (let found = this.#take(ATTRIBUTE); found; found = this.#take(ATTRIBUTE)) {
        attributes.push({ name: this.#group(found, 1, 2, 3) ?? name, value: this.#group(found, 4, 5, 6) });
      }
      this.#take(ATTRIBUTES_END);
    }
    const { start, end } = name;
    return { is: "element", start, end, name, attributes, content: { start: end, end }, children: [] };
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source.text) ?? undefined;
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  /** The first of these groups that matched. */
  #group({ indices }: RegExpExecArray, ...groups: number[]): Piece | undefined {
    const range = groups.map((group) => indices?.[group]).find(Boolean);
    return range && partOf(this.#source, ...range);
  }
}

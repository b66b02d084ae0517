// The tags, directives and blocks of a component's markup.
import { awaited, type Entry, type Expression, elementOf, instanceOf, member, parameterOf, record } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, once, unknown } from "../facts/variable.ts";
import { slotKey } from "../typescript/components/markup/component-file.ts";
import {
  type Attribute,
  attributeOf,
  captured,
  type Element,
  type MarkupNode,
  type Piece,
  partOf,
  trimmed,
} from "../typescript/components/markup/parse.ts";
import type { TemplateCode } from "../typescript/components/markup/template-code.ts";
import { PROPS } from "../typescript/components/props.ts";
import { lowerValue } from "../typescript/values.ts";

/** A block that has been opened and not yet closed. */
interface OpenBlock {
  /** The scope around it. */
  outer: Scope;
  /** What an `await` block waits for. */
  promise?: Lazy;
}

const MASKED_BRACES = /\{_*\}/g;
const TAG = /^\s*([#:@]\w+|\/\w+(?=\s*$)|\.\.\.)?(?:(?<=:else)\s+if\b)?(.*)$/ds;
/** A cast in the list has an `as` too, so the last one counts. */
const EACH = /^(.*)\sas\s(.*?)(?:\((?<=[\w$\]}]\s*\()(.*)\))?$/ds;
const EACH_WITHOUT_ITEM = /^(.*?)(?:,\s*([\w$]+)\s*)?$/ds;
const AWAIT = /^(.*?)(?:\sthen\b(.*)|\scatch\b(.*))?$/ds;
const SNIPPET = /^\s*([\p{L}\p{N}_$]+)(?![\p{L}\p{N}_$])[^(]*\((.*)\)\s*$/dsu;
const DIRECTIVE = /^(\w+):([^|]+)/d;
/** `onclose` and `onClose`, but not a few words that props are often named with. */
const EVENT = /^on(?!ly|line|c?e$|board)./;
const CALLED: ReadonlySet<string> = new Set(["use", "transition", "in", "out", "animate"]);

export class Template {
  readonly #code: TemplateCode;
  readonly #masked: string;
  /** Blocks are text to the parser of markup, so their nesting is followed here. */
  readonly #open: OpenBlock[] = [];
  #scope: Scope;

  constructor(code: TemplateCode, masked: string) {
    this.#code = code;
    this.#masked = masked;
    this.#scope = code.scope;
  }

  /** `parent` is the component that these nodes are given to. */
  visitAll(nodes: MarkupNode[], parent?: Lazy): void {
    for (const node of nodes) {
      if (node.is === "text") for (const tag of this.#bracesIn(node)) this.#visitTag(tag, parent);
      else if (node.is === "element" && !["script", "style"].includes(node.name.text)) this.#visitElement(node, parent);
    }
  }

  /** What is between each pair of braces. */
  #bracesIn(piece: Piece | undefined): Piece[] {
    if (!piece) return [];
    const found = [...this.#masked.slice(piece.start, piece.end).matchAll(MASKED_BRACES)];
    return found.map(({ 0: braces, index }) => partOf(piece, index + 1, index + braces.length - 1));
  }

  #visitTag(tag: Piece, parent: Lazy | undefined): void {
    const [keyword, rest = tag] = captured(tag, TAG);
    const [code, word] = [this.#code, keyword?.text ?? ""];
    if (word.startsWith("/")) this.#close(tag);
    else if (word.startsWith("#")) this.#openBlock(word, rest, parent);
    else if (word.startsWith(":")) this.#continueBlock(word, rest);
    else if (word === "@const") code.declare(rest, this.#scope);
    else if (word === "@attach") code.visitHandler(rest, this.#scope);
    else code.visit(rest, this.#scope);
  }

  #openBlock(word: string, rest: Piece, parent: Lazy | undefined): void {
    const [code, outer] = [this.#code, this.#scope];
    const block: OpenBlock = { outer };
    this.#open.push(block);
    this.#scope = outer.enter("block");
    if (word === "#each") {
      const [list, patterns, key] = captured(trimmed(rest), /\sas\s/.test(rest.text) ? EACH : EACH_WITHOUT_ITEM);
      const items = code.visit(list, outer);
      code.bindTo(patterns, () => elementOf(items()), this.#scope);
      code.visit(key, this.#scope);
    } else if (word === "#await") {
      const [awaitedCode, result, error] = captured(rest, AWAIT);
      const promise = code.visit(awaitedCode, outer);
      block.promise = promise;
      code.bindTo(result ?? error, result && (() => awaited(promise())), this.#scope);
    } else if (word === "#snippet") this.#openSnippet(rest, outer, parent);
    else code.visit(rest, outer);
  }

  /** A snippet is a function. One that stands in a component's tag is a prop of that component. */
  #openSnippet(header: Piece, outer: Scope, parent: Lazy | undefined): void {
    const [name, parameters] = captured(header, SNIPPET);
    if (!name) return;
    const site = { whole: this.#code.nodeAt(header), name: this.#code.nodeAt(name), signatureEnd: header.end };
    // One at the top level can be named by the scripts too.
    const variable = (outer === this.#code.scope ? outer.root : outer).bind(name.text);
    const snippet = outer.declare(name.text, "function", site, variable);
    if (parent) outer.use(site.name, () => snippet.expression, false);
    this.#scope = outer.enter("function", snippet);
    const type = (): Expression => member(member((parent ?? unknown)(), PROPS), name.text);
    this.#code.bind(parameters, (index) => parameterOf(type(), index), this.#scope);
  }

  #continueBlock(word: string, rest: Piece): void {
    const { outer = this.#scope, promise } = this.#open.at(-1) ?? {};
    this.#scope = outer.enter("block");
    if (word === ":else") this.#code.visit(rest, outer);
    else this.#code.bindTo(rest, word === ":then" ? promise && (() => awaited(promise())) : undefined, this.#scope);
  }

  #close({ end }: Piece): void {
    const { outer = this.#scope } = this.#open.pop() ?? {};
    const { owner, file } = this.#scope;
    if (owner !== outer.owner) owner.layout.end = file.lines.lineAt(end);
    this.#scope = outer;
  }

  #visitElement(element: Element, parent: Lazy | undefined): void {
    const outer = this.#scope;
    const component = this.#render(element);
    const slot = attributeOf(element, "slot")?.value?.text;
    const inner = outer.enter("block");
    const given: [name: string, value: Lazy][] = [];
    for (const attribute of element.attributes) {
      const [kind, argument] = captured(attribute.name, DIRECTIVE);
      if (kind?.text === "let" && argument) {
        const holder = (slot ? parent : (component ?? parent)) ?? unknown;
        const pattern = this.#bracesIn(attribute.value)[0] ?? argument;
        this.#code.bindTo(pattern, () => member(member(holder(), slotKey(slot)), argument.text), inner);
      } else if (kind && argument) this.#visitDirective(kind.text, argument, attribute, component);
      else if (attribute.name.text !== "this" || !component) given.push(this.#visitAttribute(attribute, component));
    }
    if (element.name.text === "slot") {
      const key = slotKey(attributeOf(element, "name")?.value?.text);
      this.#code.scope.owner.member(key).assign(() => record(given.map(([name, value]): Entry => [name, value()])));
    }
    const depth = this.#open.length;
    this.#scope = inner;
    this.visitAll(element.children, component);
    // An element whose end is implied may hold the start or the end of a block around it.
    if (this.#open.length === depth) this.#scope = outer;
  }

  /** Gives the component that a tag renders. */
  #render(element: Element): Lazy | undefined {
    const [{ name }, scope] = [element, this.#scope];
    if (name.text === "svelte:self") {
      const self = (): Expression => this.#code.scope.owner.expression;
      scope.call(name, false, self);
      return self;
    }
    const isNamed = /^\p{Lu}|\./u.test(name.text);
    if (!isNamed && name.text !== "svelte:component") return undefined;
    const node = this.#code.expression(isNamed ? name : this.#bracesIn(attributeOf(element, "this")?.value)[0]);
    this.#code.call(node, scope);
    return once(() => lowerValue(node, scope));
  }

  #visitDirective(kind: string, argument: Piece, { value }: Attribute, component: Lazy | undefined): void {
    const [code, scope, parts] = [this.#code, this.#scope, this.#bracesIn(value)];
    if (kind === "on") code.visitHandler(parts[0], scope);
    else if (kind === "bind") {
      code.visitWritten(parts[0] ?? argument, scope);
      const holder = argument.text === "this" ? scope.root.objectNamed(parts[0]?.text.trim() ?? "") : undefined;
      if (component) holder?.value.assign(() => instanceOf(component()));
      this.#setProp(argument, component);
    } else {
      if (CALLED.has(kind)) code.call(code.expression(argument), scope);
      else if (!value && (kind === "class" || kind === "style")) code.visit(argument, scope);
      for (const part of parts) code.visit(part, scope);
    }
  }

  /** Gives its name and value. `{name}` is short for `name={name}`. */
  #visitAttribute({ name, value }: Attribute, component: Lazy | undefined): [name: string, value: Lazy] {
    const [shorthand] = this.#bracesIn(name);
    const [key, parts] = [shorthand ?? name, shorthand ? [shorthand] : this.#bracesIn(value)];
    if (shorthand && captured(shorthand, TAG)[0]) {
      this.#visitTag(shorthand, undefined);
      return ["", unknown];
    }
    this.#setProp(key, component);
    if (!EVENT.test(key.text) || parts.length !== 1) {
      return [key.text, parts.map((part) => this.#code.visit(part, this.#scope))[0] ?? unknown];
    }
    this.#code.visitHandler(parts[0], this.#scope);
    return [key.text, unknown];
  }

  #setProp(name: Piece, component: Lazy | undefined): void {
    if (component) this.#scope.use(this.#code.nodeAt(name), () => member(member(component(), PROPS), name.text), true);
  }
}

// The tags, directives and interpolations of a template.
import {
  type Entry,
  type Expression,
  elementOf,
  firstOf,
  instanceOf,
  itemOf,
  member,
  PROTOCOL,
  record,
} from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { camelCase, pascalCase } from "../typescript/components/component-names.ts";
import { slotKey } from "../typescript/components/markup/component-file.ts";
import {
  type Attribute,
  attributeOf,
  captured,
  type Element,
  interpolationsIn,
  type MarkupNode,
  type Piece,
  trimmed,
} from "../typescript/components/markup/parse.ts";
import type { TemplateCode } from "../typescript/components/markup/template-code.ts";
import { REFS } from "../typescript/components/options.ts";
import { PROPS } from "../typescript/components/props.ts";
import { argumentsOf, calleeText, stringOf, valueOfProperty } from "../typescript/components/syntax.ts";
import { UNWRAPPED } from "../typescript/frameworks/vue.ts";
import { withoutCasts } from "../typescript/nodes.ts";
import { lowerValue } from "../typescript/values.ts";
import { ELEMENTS } from "./elements.ts";
import type { TemplateNames } from "./names.ts";

interface Directive extends Attribute {
  /** `on` for both `v-on:click` and `@click`, and empty for a plain attribute. */
  kind: string;
  /** `click` in both. A plain attribute's is its name. */
  argument: Piece | undefined;
  modifiers: string[];
}

const DIRECTIVE = /^(?:v-([\w-]+):?|([:@#.]))(\[.*\]|[^.]+)?(.*)$/ds;
const SHORTHANDS: Readonly<Record<string, string>> = { ":": "bind", ".": "bind", "@": "on", "#": "slot" };
const LOOP = /^\(?(.*?)\)?\s(?:in|of)\s(.*)$/ds;
const OF_VUE: ReadonlySet<string> = new Set("if else-if else show text html once memo cloak".split(" "));
const NEVER_PROPS: ReadonlySet<string> = new Set(["class", "style", "key", "ref", "is", "slot"]);

function toDirective(attribute: Attribute): Directive {
  const [name, shorthand, argument, modifiers] = captured(attribute.name, DIRECTIVE);
  const kind = name?.text ?? SHORTHANDS[shorthand?.text ?? ""] ?? "";
  return {
    ...attribute,
    kind,
    argument: kind ? argument : attribute.name,
    modifiers: modifiers?.text.split(".") ?? [],
  };
}

export class Template {
  readonly #code: TemplateCode;
  readonly #names: TemplateNames;
  readonly #refs = new Map<string, Lazy>();
  /** The constants that `useTemplateRef` gives, by the name of their `ref`. */
  readonly #refHolders = new Map<string | undefined, string | undefined>();

  constructor(code: TemplateCode, names: TemplateNames, statements: readonly SyntaxNode[]) {
    this.#code = code;
    this.#names = names;
    for (const declarator of statements.flatMap((statement) => statement.childrenOfType("variable_declarator"))) {
      const call = declarator.field("value");
      if (calleeText(call) === "useTemplateRef")
        this.#refHolders.set(stringOf(argumentsOf(call)[0]), declarator.first?.text);
    }
  }

  /** `parent` is the component whose slots these nodes fill. */
  visitAll(nodes: MarkupNode[], scope: Scope, parent?: Lazy): void {
    for (const node of nodes) {
      if (node.is === "text") for (const piece of interpolationsIn(node)) this.#code.visit(piece, scope);
      else if (node.is === "element" && !attributeOf(node, "v-pre")) this.#visitElement(node, scope, parent);
    }
  }

  #visitElement(element: Element, outer: Scope, parent: Lazy | undefined): void {
    const directives = element.attributes.map(toDirective);
    const scope = this.#enterLoop(attributeOf(element, "v-for")?.value, outer);
    const component = this.#visitTag(element, scope);
    const bound: [name: string, value: Lazy][] = [];
    for (const directive of directives) {
      const value = this.#visitDirective(directive, scope);
      if (value) bound.push([camelCase(directive.argument?.text ?? PROTOCOL.rest), value]);
      if (component) this.#setProp(directive, component, scope);
    }
    if (element.name.text === "slot") {
      const slot = slotKey(attributeOf(element, "name")?.value?.text);
      scope.owner.member(slot).assign(() => record(bound.map(([name, value]): Entry => [name, value()])));
    }
    const ref = attributeOf(element, "ref")?.value?.text;
    if (ref && component) this.#fillRef(ref, () => instanceOf(component()));

    const slot = directives.find(({ kind, name }) => kind === "slot" || name.text === "slot-scope");
    const inner = slot?.value ? scope.enter("block") : scope;
    const slotName = slot?.kind ? slot.argument?.text : attributeOf(element, "slot")?.value?.text;
    const owner = component ?? parent;
    this.#code.bindTo(slot?.value, owner && (() => member(owner(), slotKey(slotName))), inner);
    this.visitAll(element.children, inner, component);
  }

  #enterLoop(loop: Piece | undefined, outer: Scope): Scope {
    if (!loop) return outer;
    const [patterns, source] = captured(trimmed(loop), LOOP);
    const [scope, items] = [outer.enter("block"), this.#code.visit(source, outer)];
    this.#code.bindTo(patterns, () => firstOf([elementOf(items()), itemOf(items())]), scope);
    return scope;
  }

  /** Gives the component that a tag renders. */
  #visitTag(element: Element, scope: Scope): Lazy | undefined {
    const { name } = element;
    if (!ELEMENTS.has(name.text)) return this.#render(name.start, name.text, scope);
    if (name.text.toLowerCase() !== "component") return undefined;
    const fixed = attributeOf(element, "is")?.value;
    if (fixed) return this.#render(fixed.start, fixed.text, scope);
    const chosen = this.#code.expression(attributeOf(element, ":is", "v-bind:is")?.value);
    this.#renderChosen(chosen, scope);
    return once(() => lowerValue(chosen, scope));
  }

  #renderChosen(written: SyntaxNode | undefined, scope: Scope): void {
    const node = withoutCasts(written);
    const tag = stringOf(node);
    if (node?.type === "ternary_expression") {
      scope.visit(node.field("condition"));
      for (const branch of ["consequence", "alternative"]) this.#renderChosen(node.field(branch), scope);
    } else if (node && tag) {
      if (!ELEMENTS.has(tag)) this.#render(node.start, tag, scope);
    } else this.#code.call(node, scope);
  }

  #render(start: number, tag: string, scope: Scope): Lazy {
    const component = (): Expression => this.#names.component(tag);
    scope.call({ start, text: pascalCase(tag.slice(tag.lastIndexOf(".") + 1)) }, tag.includes("."), component);
    return component;
  }

  /** Gives the value of a binding. */
  #visitDirective({ kind, name, argument, modifiers, value }: Directive, scope: Scope): Lazy | undefined {
    const code = this.#code;
    if (kind && argument?.text.startsWith("[")) code.visit(argument, scope);
    if (kind === "model" || (kind === "bind" && modifiers.includes("sync"))) code.visitWritten(value, scope);
    else if (kind === "bind" && argument?.text !== "is")
      return value ? code.visit(value, scope) : this.#useSameName(argument, scope);
    else if (kind === "on" && argument) code.visitHandler(value, scope);
    else if (kind === "on") this.#visitHandlers(code.expression(value), scope);
    else if (kind && !["for", "slot", "bind"].includes(kind)) {
      code.visit(value, scope);
      if (!OF_VUE.has(kind)) scope.call({ start: name.start, text: kind }, false, () => this.#names.directive(kind));
    }
    return undefined;
  }

  /** `v-on="{ click: save }"` */
  #visitHandlers(handlers: SyntaxNode | undefined, scope: Scope): void {
    if (handlers?.type !== "object") return scope.visit(handlers);
    for (const property of handlers.children) this.#code.call(valueOfProperty(property), scope);
  }

  /** `:user-id` alone binds `userId`. */
  #useSameName(argument: Piece | undefined, scope: Scope): Lazy | undefined {
    if (!argument) return undefined;
    const name = camelCase(argument.text);
    const value = (): Expression => this.#code.lookUp(name, scope);
    scope.use(this.#code.nodeAt(argument), value, false);
    return value;
  }

  #setProp({ kind, name, argument }: Directive, component: Lazy, scope: Scope): void {
    const prop = argument?.text ?? (kind === "model" ? "modelValue" : undefined);
    if (!prop || NEVER_PROPS.has(prop) || !["", "bind", "model"].includes(kind)) return;
    scope.use(this.#code.nodeAt(name), () => member(member(component(), PROPS), camelCase(prop)), true);
  }

  /** `ref="form"` gives the instance to `$refs.form`, or to the script's ref of that name. */
  #fillRef(name: string, instance: Lazy): void {
    const { root, owner } = this.#names.scope;
    if (this.#refs.size === 0) {
      owner.member(REFS).declare(() => record([...this.#refs].map(([key, value]): Entry => [key, value()])));
    }
    this.#refs.set(name, instance);
    const holder = root.objectNamed(this.#refHolders.get(name) ?? name);
    if (holder?.kind === "constant")
      holder.value.assign(() =>
        record([
          ["value", instance()],
          [UNWRAPPED, instance()],
        ]),
      );
  }
}

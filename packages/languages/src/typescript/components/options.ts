// Vue's Options API: an object literal whose parts become the members of one `this`.
import {
  awaited,
  type Entry,
  type Expression,
  imported,
  member,
  PROTOCOL,
  record,
  resultOf,
  union,
} from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import type { FileDraft } from "../../facts/file-draft.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import { type Lazy, once } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { functionIn, visitFunction, visitNamedFunction } from "../functions.ts";
import { isFunction, memberName, siteOf, withoutCasts } from "../nodes.ts";
import { bindPattern } from "../patterns.ts";
import { lowerProperty, lowerValue, propertyName } from "../values.ts";
import { pascalCase } from "./component-names.ts";
import { declareField, PROPS, visitProps } from "./props.ts";
import { lowerComponent } from "./registrations.ts";
import { REGISTRIES, type Registry } from "./registries.ts";
import { descendantsOf, standIn } from "./stand-ins.ts";
import { argumentsOf, calleeText, isString, propertyOf, stringOf, valueOfProperty } from "./syntax.ts";

/** The member of a component's options that is its `this`. */
export const INSTANCE = "<instance>";

export const MAY_HAVE_OPTIONS =
  /\b(?:methods|computed): *\{|\bmixins: *\[|define(?:Nuxt)?Component\(|Vue(?:\.extend|\.component)?\(/;

const DEFINERS = /^(?:defineComponent|defineNuxtComponent|defineOptions|Vue(?:\.extend|\.component)?)$/;
const LOCAL_REGISTRIES: ReadonlyMap<string, Registry> = new Map([
  ["components", REGISTRIES.components],
  ["directives", REGISTRIES.directives],
  ["filters", REGISTRIES.filters],
]);

/** The member of a component that holds the components which its template names with `ref`. */
export const REFS = "<refs>";

const isMethod = (node: SyntaxNode | undefined): boolean => node?.type === "method_definition" || isFunction(node);

interface InlineTemplate {
  string: SyntaxNode;
  instance: Lazy;
  scope: Scope;
}

/** The templates that a file's options give as strings. */
export const inlineTemplatesOf = cachedPer((_: FileDraft): InlineTemplate[] => []);

const isDefined = ({ parent }: SyntaxNode): boolean =>
  parent?.type === "arguments" && DEFINERS.test(calleeText(parent.parent));

function looksLikeOptions(literal: SyntaxNode): boolean {
  const holdsMethods = (key: string): boolean =>
    propertyOf(literal, key)?.children.some((part) => isMethod(valueOfProperty(part)) && propertyName(part)) ?? false;
  return holdsMethods("methods") || holdsMethods("computed") || propertyOf(literal, "mixins")?.type === "array";
}

/** `known` is a literal that is known to be a component's options, whatever it holds. */
export function markOptions(root: SyntaxNode, known?: SyntaxNode): void {
  for (const literal of descendantsOf(root, "object")) {
    const isCertain = literal === known || isDefined(literal);
    if (isCertain || looksLikeOptions(literal))
      standIn(literal, (scope) => new Options(literal, scope).visit(isCertain));
  }
}

class Options {
  readonly #literal: SyntaxNode;
  readonly #scope: Scope;
  readonly #members = new Map<string, Lazy>();
  /** What else has members of the instance, in order. */
  readonly #holders: Lazy[] = [];
  readonly #props: Entry[] = [];
  readonly #instance = once(() => this.#lowerInstance());
  /** Run last, so that a field takes no function's id. */
  readonly #fields: (() => void)[] = [];

  constructor(literal: SyntaxNode, scope: Scope) {
    this.#literal = literal;
    this.#scope = scope;
  }

  /** A literal that only looks like options may be its own `this`, as any other is. */
  visit(isCertain: boolean): Lazy {
    for (const option of this.#literal.children) this.#visitOption(option);
    for (const declare of this.#fields) declare();
    if (!isCertain) this.#holders.push(() => lowerValue(this.#literal, this.#scope));
    return () =>
      record([
        [INSTANCE, this.#instance()],
        [PROPS, record(this.#props)],
        [PROTOCOL.rest, lowerValue(this.#literal, this.#scope)],
      ]);
  }

  #lowerInstance(): Expression {
    const own = [...this.#members].map(([name, value]): Entry => [name, value()]);
    const rest = union([...this.#holders.map((holder) => holder()), imported(REGISTRIES.properties)]);
    return record([
      ...this.#props,
      ...own,
      ["$refs", member(this.#scope.owner.expression, REFS)],
      [PROTOCOL.rest, rest],
    ]);
  }

  #visitOption(option: SyntaxNode): void {
    const [key = "", value, scope] = [propertyName(option), valueOfProperty(option), this.#scope];
    const parts = value?.type === "object" ? value.children : undefined;
    const registry = LOCAL_REGISTRIES.get(key);
    if (key === "props") this.#fields.push(() => this.#props.push(...visitProps(value, scope)));
    else if (key === "data" && (isMethod(value) || parts)) this.#fields.push(() => this.#visitData(option, value));
    else if (value && isMethod(value)) this.#visitHook(option, key, value);
    else if (parts && (key === "methods" || key === "computed")) for (const part of parts) this.#visitMember(part, key);
    else if (parts && key === "watch") for (const part of parts) this.#visitWatcher(part);
    else {
      scope.visit(option);
      if (key === "template" && value && isString(value))
        inlineTemplatesOf(scope.file).push({ string: value, instance: this.#instance, scope });
      if (registry) for (const part of parts ?? []) this.#register(part, registry);
      const bases = key === "extends" ? [value] : key === "mixins" ? (value?.children.toReversed() ?? []) : [];
      for (const base of bases) this.#holders.push(() => member(lowerValue(base, scope), INSTANCE));
    }
  }

  #addMethod(name: string, property: SyntaxNode, method: SyntaxNode): ObjectDraft {
    const { file, owner } = this.#scope;
    const site = siteOf(property, property.field("key") ?? property.field("name") ?? property, method);
    return file.addObject(name, owner.kind === "module" ? "function" : "method", owner, site);
  }

  #declare(name: string, property: SyntaxNode, method: SyntaxNode): { object: ObjectDraft; inner: Scope } {
    const [object, scope] = [this.#addMethod(name, property, method), this.#scope];
    const receiver = method.type === "arrow_function" ? undefined : { this: this.#instance };
    return { object, inner: visitFunction(method, scope, object, receiver) };
  }

  /** The framework runs these for the component, so what they use is the component's concern. */
  #declareRun(name: string, property: SyntaxNode, method: SyntaxNode): { object: ObjectDraft; inner: Scope } {
    const declared = this.#declare(name, property, method);
    this.#scope.refer("value", () => declared.object.expression);
    return declared;
  }

  #visitHook(option: SyntaxNode, key: string, method: SyntaxNode): void {
    const { object, inner } = this.#declareRun(key, option, method);
    if (key === "setup" || key === "asyncData") this.#holders.unshift(() => awaited(resultOf(object.expression)));
    const first = method.field("parameters")?.first ?? method.field("parameter");
    if (key === "setup") bindPattern(first?.field("pattern") ?? first, () => record(this.#props), inner);
  }

  #visitData(option: SyntaxNode, data: SyntaxNode | undefined): void {
    const [body, { owner }] = [data?.field("body"), this.#scope];
    const returned = withoutCasts(
      body?.type === "statement_block" ? body.child("return_statement")?.first : (body ?? data),
    );
    for (const pair of returned?.type === "object" ? returned.childrenOfType("pair") : []) {
      const [key, value] = [pair.field("key"), pair.field("value")];
      if (!key || !value || isMethod(value)) continue;
      standIn(value, (scope) => {
        const field = declareField(pair, key, () => lowerValue(value, scope), owner, scope);
        scope.enter("block", field).visit(value);
        this.#members.set(memberName(key), () => field.expression);
        return () => field.expression;
      });
    }
    if (!data || !isMethod(data)) return this.#scope.visit(data);
    const { object } = this.#declareRun("data", option, data);
    this.#holders.unshift(() => resultOf(object.expression));
  }

  #visitMember(property: SyntaxNode, group: "methods" | "computed"): void {
    const [name, value, scope] = [propertyName(property), valueOfProperty(property), this.#scope];
    const [method, setter] = [propertyOf(value, "get") ?? value, propertyOf(value, "set")];
    if (name !== undefined && method && isMethod(method)) {
      // Reading a computed property gives its function's result, as a getter does.
      if (group === "computed") method.addKeyword("get");
      const { object } = this.#declare(name, property, method);
      if (group === "computed") object.awaits = "accessor";
      this.#members.set(name, () => object.expression);
      if (!setter || !isMethod(setter)) return;
      setter.addKeyword("set");
      visitFunction(setter, scope, object, { this: this.#instance });
      return;
    }
    const wrapped = group === "methods" && name !== undefined ? functionIn(value, name) : undefined;
    if (name !== undefined && value && wrapped) {
      const object = this.#addMethod(name, property, wrapped);
      this.#members.set(name, () => object.expression);
      const receiver = wrapped.type === "arrow_function" ? undefined : { this: this.#instance };
      return visitNamedFunction(value, wrapped, scope, object, receiver);
    }
    scope.visit(property);
    if (name !== undefined) this.#members.set(name, () => lowerProperty(property, scope));
    else if (!this.#mapStore(property.first)) this.#holders.push(() => lowerValue(property.first, scope));
  }

  /** Pinia's `...mapActions(useCart, ["add"])`, or with `{ addItem: "add" }`. */
  #mapStore(call: SyntaxNode | undefined): boolean {
    const [store, names] = argumentsOf(call);
    if (!/^map(?:Actions|State|WritableState|Getters)$/.test(calleeText(call))) return false;
    for (const item of names?.children ?? []) {
      const name = stringOf(valueOfProperty(item));
      if (name)
        this.#members.set(propertyName(item) ?? name, () => member(resultOf(lowerValue(store, this.#scope)), name));
    }
    return true;
  }

  /** A watcher is a function, a method's name, or options that have one of those as their `handler`. */
  #visitWatcher(property: SyntaxNode): void {
    const [name = "", value, scope] = [propertyName(property), valueOfProperty(property), this.#scope];
    const handler = propertyOf(value, "handler") ?? value;
    const [key, methodName] = [property.field("key") ?? property.field("name"), stringOf(handler)];
    const watched = (stringOf(key) ?? name).replace(/\..*/s, "");
    // In a component's own file, the plain name is left for what is watched.
    const ownName = scope.owner.members.has(PROPS) ? `watch.${name}` : name;
    const inner = handler && isMethod(handler) ? this.#declareRun(ownName, property, handler).inner : scope;
    if (key) inner.use(key, () => member(this.#instance(), watched), false);
    if (handler && methodName) {
      scope.call({ start: handler.start, text: methodName }, true, () => member(this.#instance(), methodName));
    } else if (!isMethod(handler)) scope.visit(property);
  }

  #register(property: SyntaxNode, registry: Registry): void {
    const [name, value] = [propertyName(property), valueOfProperty(property)];
    const lower = registry === REGISTRIES.components ? lowerComponent : lowerValue;
    if (name) this.#members.set(registry + pascalCase(name), () => lower(value, this.#scope));
  }
}

// The bindings, blocks and selectors of a template, whether it is a file or a string in a decorator.
import { type Expression, elementOf, external, firstOf, instanceOf, member, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import {
  type Attribute,
  type Block,
  captured,
  type Element,
  interpolationsIn,
  type MarkupNode,
  maskInterpolations,
  type Piece,
  parseMarkup,
  partOf,
  stringPiece,
} from "../typescript/components/markup/parse.ts";
import { TemplateCode, type TemplateRules } from "../typescript/components/markup/template-code.ts";
import { REGISTRIES, registered } from "../typescript/components/registries.ts";
import { isString, stringOf, valueOfProperty } from "../typescript/components/syntax.ts";
import { forEachToken, markPipes, rewritePipes } from "./pipes.ts";
import { attributeKey } from "./selectors.ts";

type Source = Pick<TemplateRules, "source" | "parse">;

/** The mark that says what kind of attribute it is, and its name. */
const ATTRIBUTE = /^(\[\(|[[(*#]|let-|ref-)?([^\])]*)/d;
/** No directive of a project is selected by these, and nearly every element has one. */
const PLAIN = /^(?:class|style|id|href|src|alt|title|type|name|value|for|role|click|i18n)$|^(?:aria|data|i18n)-|\./;
const LOOP = /^\s*(?:let\s+)?([\w$]+)\s+of\b(.*)$/ds;
const LOCAL = /^\s*let\s+([\w$]+)/d;
const ALIASED = /^(.*?)(?:(?:^|\s)as\s+([\w$]+)\s*)?$/ds;
/** `else other`, `trackBy: key`, `track item.id`, `when isReady` */
const KEYED = /^\s*(?:(?:prefetch|hydrate)\s+)?([\w$]+)\s*(?::|\s(?=\S))(.*)$/ds;
/** A key that follows an expression with no semicolon before it. */
const UNSEPARATED = /\s(?=(?:then|else|trackBy)\b[\s:]+[\w$])/g;
/** Their parameters are triggers and durations, unless they start with `when`. */
const DEFERRED: ReadonlySet<string> = new Set(["defer", "placeholder", "loading"]);
/** Reserved in scripts, but a template may call `delete()`. */
const RESERVED =
  /\b(?:await|break|case|catch|class|const|continue|default|delete|do|export|finally|for|function|import|new|return|switch|throw|try|while|with|yield)\b/g;

const rewrite = (code: string): string => rewritePipes(code.replace(RESERVED, (word) => "_".repeat(word.length)));

function codeFor(instance: Expression, scope: Scope, source: Source): TemplateCode {
  const lookUp = (name: string): Expression => {
    if (name === "this") return instance;
    return name === "$any" ? external(name) : name === "$event" ? UNKNOWN : member(instance, name);
  };
  return new TemplateCode(scope, { ...source, lookUp, rewrite, prepare: markPipes });
}

/** Says whether all of it could be parsed. */
export function visitTemplate(text: Piece, instance: Expression, scope: Scope, source: Source): boolean {
  const { nodes, hasErrors } = parseMarkup(text, { masked: maskInterpolations(text.text), hasBlocks: true });
  const code = codeFor(instance, scope, source);
  new Template(code).visitAll(nodes, code.scope);
  return !hasErrors && code.isClean;
}

/** `host: { "(click)": "toggle()", "[class.open]": "isOpen" }` */
export function visitHost(host: SyntaxNode, instance: Expression, scope: Scope, source: Source): boolean {
  const code = codeFor(instance, scope, source);
  for (const property of host.children) {
    const [key, value] = [stringOf(property.field("key")) ?? "", valueOfProperty(property)];
    if (!value || !isString(value)) continue;
    const piece = stringPiece(value);
    if (key.startsWith("(")) code.visitStatements(piece, code.scope);
    else if (key.startsWith("[")) code.visit(piece, code.scope);
  }
  return code.isClean;
}

class Template {
  readonly #code: TemplateCode;

  constructor(code: TemplateCode) {
    this.#code = code;
  }

  visitAll(nodes: MarkupNode[], scope: Scope): void {
    for (const node of nodes) {
      if (node.is === "text") for (const piece of interpolationsIn(node)) this.#code.visit(piece, scope);
      else if (node.is === "block") this.#visitBlock(node, scope);
      else this.#visitElement(node, scope);
    }
  }

  #visitBlock({ name, parameters, children }: Block, outer: Scope): void {
    if (name === "let") return this.#code.declare(parameters[0], outer);
    const scope = outer.enter("block");
    if (!DEFERRED.has(name)) this.#visitClauses(parameters, scope);
    for (const parameter of DEFERRED.has(name) ? parameters : []) {
      const [key, condition] = captured(parameter, KEYED);
      if (key?.text === "when") this.#code.visit(condition, outer);
    }
    this.visitAll(children, scope);
  }

  /** The parameters of a block, or the parts of a structural directive's value. They bind names in `scope`. */
  #visitClauses(clauses: Piece[], scope: Scope): void {
    const code = this.#code;
    const outer = scope.parent ?? scope;
    let subject: Lazy | undefined;
    for (const [index, clause] of clauses.entries()) {
      const [whole = clause, alias] = captured(clause, ALIASED);
      const [item, list] = captured(whole, LOOP);
      const [local] = captured(clause, LOCAL);
      let value = subject;
      if (item) {
        const items = code.visit(list, outer);
        code.bindTo(item, () => elementOf(items()), scope);
        value = items;
      } else if (local) code.bindTo(local, clause.text.includes("=") ? undefined : subject, scope);
      else if (index === 0) value = subject = code.visit(whole, outer);
      else if (whole.text.trim()) {
        const [, keyed] = captured(whole, KEYED);
        value = code.visit(keyed, scope);
      }
      code.bindTo(alias, value, scope);
    }
  }

  #visitElement(element: Element, outer: Scope): void {
    const { name, attributes, children } = element;
    const structural = attributes.find((attribute) => attribute.name.text.startsWith("*"));
    const scope = structural || name.text === "ng-template" ? outer.enter("block") : outer;
    if (structural?.value) this.#visitClauses(clausesOf(structural.value), scope);

    const isCustom = name.text.includes("-") && !name.text.startsWith("ng-");
    const component = isCustom ? this.#select([name.text], name, scope) : undefined;
    const directives = attributes.flatMap((attribute) => {
      const [mark, key] = captured(attribute.name, ATTRIBUTE);
      if (!key?.text || PLAIN.test(key.text) || /^[#lr]/.test(mark?.text ?? "")) return [];
      return [this.#select([attributeKey(name.text, key.text), attributeKey("", key.text)], key, scope)];
    });
    const classes = union([...(component ? [component] : []), ...directives]);
    for (const attribute of attributes)
      this.#visitAttribute(attribute, component, classes, scope, name.text === "ng-template" ? outer : scope);
    if (!attributes.some((attribute) => attribute.name.text === "ngNonBindable")) this.visitAll(children, scope);
  }

  #select(keys: string[], name: Piece, scope: Scope): Expression {
    const selected = firstOf(keys.map((key) => registered(REGISTRIES.selectors, key)));
    scope.call(name, false, () => selected);
    return selected;
  }

  /** `classes` are those of the element's component and directives. `view` is the scope of its references. */
  #visitAttribute(
    { name, value }: Attribute,
    component: Expression | undefined,
    classes: Expression,
    scope: Scope,
    view: Scope,
  ): void {
    const code = this.#code;
    const [mark, key = name] = captured(name, ATTRIBUTE);
    const kind = mark?.text ?? "";
    if (kind === "#" || kind === "ref-") {
      view.bind(key.text).assign(() => (component && !value ? instanceOf(component) : UNKNOWN));
      return;
    }
    if (kind === "let-") scope.bind(key.text);
    else if (kind === "[(") code.visitWritten(value, scope);
    else if (kind === "[") code.visit(value, scope);
    else if (kind === "(") code.visitStatements(value, scope);
    else if (kind === "" && value) for (const piece of interpolationsIn(value)) code.visit(piece, scope);
    // A binding sets an input or listens to an output. A plain attribute may be the element's own, as `title` is.
    if (/^[[(]/.test(kind) && !key.text.includes(".")) {
      scope.use(code.nodeAt(key), () => member(instanceOf(classes), key.text), kind !== "(");
    }
  }
}

function clausesOf(value: Piece): Piece[] {
  const ends = [...value.text.matchAll(UNSEPARATED)].map(({ index }) => index);
  forEachToken(value.text, (token, index, depth) => {
    if (depth === 0 && (token === ";" || token === ",")) ends.push(index);
  });
  ends.sort((a, b) => a - b).push(value.text.length);
  return ends.map((end, index) => partOf(value, (ends[index - 1] ?? -1) + 1, end));
}

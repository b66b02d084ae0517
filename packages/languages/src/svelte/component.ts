// A Svelte component: its scripts, with their props, reactive statements and stores, and its markup.
import { contentsOf, type Entry, type Language, member, parameterOf, record, union } from "@vital/model";
import { cachedPerKey } from "../facts/caches.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { RUNES } from "../typescript/components/globals.ts";
import {
  declareComponent,
  grammarOf,
  parseComponent,
  parseScripts,
  statementsIn,
  topElements,
  visitSetup,
} from "../typescript/components/markup/component-file.ts";
import { attributeOf, type MarkupNode, trimmed } from "../typescript/components/markup/parse.ts";
import { TemplateCode } from "../typescript/components/markup/template-code.ts";
import { PROPS } from "../typescript/components/props.ts";
import { scriptExtractor } from "../typescript/components/scripts.ts";
import { calleeText } from "../typescript/components/syntax.ts";
import { visitFunction } from "../typescript/functions.ts";
import { isFunction, siteOf, withoutCasts } from "../typescript/nodes.ts";
import { bindPattern } from "../typescript/patterns.ts";
import { bindTypeParameters, lowerType } from "../typescript/types.ts";
import { lowerValue } from "../typescript/values.ts";
import { maskBraces } from "./braces.ts";
import { Template } from "./template.ts";

const isPart = (node: MarkupNode): node is Exclude<MarkupNode, { is: "block" }> =>
  node.is === "element" ? node.name.text !== "style" : node.is === "text" && node.text.trim() !== "";

export const extract: Language["extract"] = (text, path, timeLimitMs) => {
  const masked = maskBraces(text);
  const markup = parseComponent(text, { masked });
  const scripts = topElements(markup, "script");
  const instance = scripts.find((script) => !attributeOf(script, "module", "context"));
  const parts = markup.nodes.filter(isPart).map((node) => (node.is === "text" ? trimmed(node) : node));

  return scriptExtractor(grammarOf(scripts), (source, parse, scope) => {
    const { root, errors } = parseScripts(source, scripts, parse, scope);
    const component = declareComponent(parts, root, scope);
    findStores(scope);
    const props: string[] = [];
    component.member(PROPS).assign(() => record(props.sort().map((name): Entry => [name, scope.lookUp(name)])));
    const ofInstance = new Set(instance && statementsIn(root, instance));
    for (const statement of root.children) {
      if (ofInstance.has(statement)) visitInstance(statement, component, props, scope);
      else scope.visit(statement);
    }
    const code = new TemplateCode(scope.enter("block", component), {
      source,
      parse,
      lookUp: (name) => scope.lookUp(name),
    });
    const generic = code.withTypeParameters(instance && attributeOf(instance, "generics")?.value);
    if (generic) bindTypeParameters(generic, scope);
    new Template(code, masked).visitAll(markup.nodes);
    return errors.length === 0 && !markup.hasErrors && code.isClean;
  })(text, path, timeLimitMs);
};

/** `$cart` is a use of the store `cart`, and stands for what its subscribers are given. */
function findStores(root: Scope): void {
  const findOther = root.findUnbound;
  const storeNamed = cachedPerKey((scope: Scope, name) => {
    const store = scope.lookUp(name);
    return union([store, contentsOf(parameterOf(parameterOf(member(store, "subscribe"), 0), 0))]);
  });
  root.findUnbound = (name, from) => {
    const isStore = name.startsWith("$") && !RUNES.has(name) && root.find(name.slice(1));
    return isStore ? storeNamed(root, name.slice(1)) : findOther(name, from);
  };
}

/** Adds the names of the props that the statement declares with `export let`. */
function visitInstance(statement: SyntaxNode, component: ObjectDraft, props: string[], scope: Scope): void {
  const exported = statement.type === "export_statement" ? statement.field("declaration") : undefined;
  if (statement.field("label")?.text === "$" && visitReactive(statement, scope)) return;
  visitSetup(exported ?? statement, component, scope);
  for (const declarator of statement.childrenOfType("variable_declarator")) {
    const call = declarator.field("value");
    if (calleeText(call) !== "$props") continue;
    component
      .member(PROPS)
      .assign(() => lowerType(declarator.field("type") ?? call?.field("type_arguments")?.first, scope));
  }
  // What an instance's script exports belongs to the instance.
  const declarations = exported?.field("name") ? [exported] : (exported?.childrenOfType("variable_declarator") ?? []);
  const names = declarations.map((declaration) => declaration.field("name")?.text ?? "");
  for (const name of names) component.member(name).assign(() => scope.lookUp(name));
  if (exported?.text.startsWith("let")) props.push(...names);
}

/** `$: total = …` declares `total`, unless something else does. Says whether it has walked the statement. */
function visitReactive(statement: SyntaxNode, scope: Scope): boolean {
  const assignment = withoutCasts(statement.field("body")?.first);
  const [name, value] = assignment?.type === "assignment_expression" ? assignment.children : [];
  if (name?.type === "object_pattern" || name?.type === "array_pattern")
    bindPattern(name, () => lowerValue(value, scope), scope);
  if (name?.type !== "identifier" || name.text.startsWith("$") || scope.find(name.text) || !value) return false;
  if (isFunction(value))
    visitFunction(value, scope, scope.declare(name.text, "function", siteOf(statement, name, value)));
  else {
    const object = scope.declare(name.text, "constant", { whole: statement, name });
    object.value.assign(() => lowerValue(value, scope));
    scope.enter("block", object).visit(value);
  }
  return true;
}

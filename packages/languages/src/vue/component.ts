// A single-file component: its blocks, and what its template can name.
import { type Expression, firstOf, imported, instanceOf, type Language, member, PROTOCOL } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, once, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitClass } from "../typescript/classes.ts";
import { componentFileKey, componentNameOf } from "../typescript/components/component-names.ts";
import {
  declareComponent,
  grammarOf,
  parseComponent,
  parseScripts,
  statementsIn,
  topElements,
  visitSetup,
} from "../typescript/components/markup/component-file.ts";
import {
  attributeOf,
  type Element,
  type MarkupSyntax,
  maskInterpolations,
  partOf,
  wholeOf,
} from "../typescript/components/markup/parse.ts";
import { TemplateCode } from "../typescript/components/markup/template-code.ts";
import { INSTANCE } from "../typescript/components/options.ts";
import { PROPS } from "../typescript/components/props.ts";
import { prepareScript, scriptExtractor } from "../typescript/components/scripts.ts";
import { isStandIn } from "../typescript/components/stand-ins.ts";
import { argumentsOf } from "../typescript/components/syntax.ts";
import { withoutCasts } from "../typescript/nodes.ts";
import { bindTypeParameters } from "../typescript/types.ts";
import { lowerValue } from "../typescript/values.ts";
import { markFilters } from "./filters.ts";
import { markMacros } from "./macros.ts";
import { TemplateNames } from "./names.ts";
import { parsePug } from "./pug.ts";
import { Template } from "./template.ts";

const STYLE_BINDING = /\bv-bind\(\s*(?:"([^"\n]*)"|'([^'\n]*)'|([\w$.]+))\s*\)/dg;

const isRaw: MarkupSyntax["isRaw"] = (name, lang = "html") => name !== "template" || lang !== "html";

export const extract: Language["extract"] = (text, path, timeLimitMs) => {
  const markup = parseComponent(text, { masked: maskInterpolations(text), isRaw });
  const [scripts, [template]] = [topElements(markup, "script"), topElements(markup, "template")];
  const setup = scripts.find((script) => attributeOf(script, "setup"));
  const parts = [...scripts, ...(template ? [template] : [])].sort((a, b) => a.start - b.start);

  return scriptExtractor(grammarOf(scripts), (source, parse, scope) => {
    const { root, errors } = parseScripts(source, scripts, parse, scope);
    const main = root.children.find((node) => node.type === "export_statement" && node.has("default"));
    const type = [main?.field("declaration"), main?.field("value")].find(
      (node) => node?.field("body")?.type === "class_body",
    );
    const component = declareComponent(parts, root, scope, type ? "class" : "function");
    const inner = scope.enter("block", component);
    scope.file.shared(componentFileKey(componentNameOf(path)));

    const literal = unwrapped(main?.field("value"));
    if (setup) markMacros(root, component, inner);
    prepareScript(root, source, literal?.type === "object" ? literal : undefined);
    const setupStatements = new Set(setup && statementsIn(root, setup));
    for (const statement of root.children) {
      if (setupStatements.has(statement)) visitSetup(statement, component, scope);
      else if (statement !== main) scope.visit(statement);
    }
    const instance = type ? visitClassComponent(type, component, scope) : visitOptions(main, scripts, inner);

    const names = new TemplateNames(inner, instance, setup !== undefined);
    const prepare = setup ? undefined : (tree: SyntaxNode): void => markFilters(tree, names);
    const code = new TemplateCode(inner, { source, parse, lookUp: (name) => names.value(name), prepare });
    const generic = code.withTypeParameters(setup && attributeOf(setup, "generic")?.value);
    if (generic) bindTypeParameters(generic, scope);
    const nodes = template && contentOf(template, source);
    new Template(code, names, root.children).visitAll(nodes ?? [], code.scope);
    for (const style of topElements(markup, "style")) visitStyle(style, source, code);
    return errors.length === 0 && !markup.hasErrors && code.isClean && (!template || nodes !== undefined);
  })(text, path, timeLimitMs);
};

/** Whatever function a component's options are passed through, it only declares them. */
function unwrapped(written: SyntaxNode | undefined): SyntaxNode | undefined {
  const node = withoutCasts(written);
  return node?.type === "call_expression" ? unwrapped(argumentsOf(node)[0]) : node;
}

/** `color: v-bind(tint)` */
function visitStyle({ content: { start, end } }: Element, source: string, code: TemplateCode): void {
  const [style, scope] = [partOf(wholeOf(source), start, end), code.scope.enter("block", code.scope.file.module)];
  for (const { indices } of style.text.matchAll(STYLE_BINDING)) {
    const range = indices?.slice(1).find(Boolean);
    if (range) code.visit(partOf(style, ...range), scope);
  }
}

/** Undefined for a template in a language that is not read. */
function contentOf(template: Element, source: string): Element["children"] | undefined {
  const lang = attributeOf(template, "lang")?.value?.text ?? "html";
  if (lang === "html") return template.children;
  const { start, end } = template.content;
  return lang === "pug" || lang === "jade" ? parsePug(partOf(wholeOf(source), start, end)) : undefined;
}

function visitClassComponent(type: SyntaxNode, component: ObjectDraft, scope: Scope): Lazy {
  const name = type.field("name");
  if (name) scope.bind(name.text).declare(() => component.expression);
  visitClass(type, scope, component);
  return () => instanceOf(component.expression);
}

/** Walks the default export, which may be in the file that `src` names. Gives the `this` that it describes. */
function visitOptions(main: SyntaxNode | undefined, scripts: Element[], scope: Scope): Lazy {
  const component = scope.owner;
  const src = scripts.map((script) => attributeOf(script, "src")?.value?.text).find(Boolean);
  if (!main && !src) return unknown;
  const value = main?.field("value") ?? main?.field("declaration");
  scope.visit(value);
  const given = isStandIn(unwrapped(value)) ? unwrapped(value) : value;
  const options = once((): Expression => (src ? member(imported(src), "default") : lowerValue(given, scope)));
  if (src) for (const target of [() => imported(src), options]) scope.refer("import", target);
  const instance = once(() => member(options(), INSTANCE));
  component.member(INSTANCE).declare(instance);
  component.member(PROPS).assign(() => member(options(), PROPS));
  component.member(PROTOCOL.rest).assign(instance);
  return src ? once(() => firstOf([instance(), instanceOf(options())])) : instance;
}

// Files, namespaces, and what a plain declaration may be: a variable, a field or a prototype.
import { elementOf, member, UNKNOWN } from "@vital/model";
import { mapPer } from "../facts/caches.ts";
import type { FileDraft } from "../facts/file-draft.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import { type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { definesType } from "./classes.ts";
import { type Declarator, parameterNodesOf, readDeclarator } from "./declarators.ts";
import { declareFunction } from "./functions.ts";
import { hasInternalLinkage, linkPrototype, shareDefinition } from "./linking.ts";
import { linked } from "./modules.ts";
import { nameOf, namespacesIn, qualifiedNameAround, qualify, segmentsOf, typeKey } from "./names.ts";
import { declareAt, enterQualifier, isCpp, isInFunction, isMember, variableFor, wholeOf } from "./placement.ts";
import { callConstructor } from "./references.ts";
import { bindTemplateParameters, lowerDeclared, lowerPath } from "./types.ts";
import { lowerValue } from "./values.ts";

export const declarationVisitors: Visitors = {
  declaration: visitDeclaration,
  field_declaration: visitDeclaration,
  namespace_definition(node, scope): void {
    // The members of an inline or a nameless one are seen as those of the one around it.
    const names = node.has("inline") ? [] : (node.field("name")?.text.match(/\w+/g) ?? []);
    const inner = names.reduce((outer, name) => {
      const opened = outer.enter("block");
      opened.qualifiedName = qualify(qualifiedNameAround(outer), name);
      return opened;
    }, scope);
    inner.visit(node.field("body"));
  },
  namespace_alias_definition({ first, last }, scope): void {
    namespacesIn(scope).set(first?.text ?? "", last?.text.replace(/^::/, "") ?? "");
  },
  using_declaration(node, scope): void {
    const [path, written] = [segmentsOf(node.last), node.last?.text.replace(/^::/, "") ?? ""];
    if (node.has("namespace")) namespacesIn(scope).set(` ${written}`, written);
    // In a class it names a base's members, which are found anyway.
    else if (!isMember(scope)) {
      for (const keyOf of [typeKey, variableKey, methodKey])
        variableFor(keyOf(nameOf(path.at(-1))), scope).assign(() => lowerPath(path, keyOf, scope));
    }
  },
  template_declaration(node, scope): void {
    const inner = scope.enter("block");
    bindTemplateParameters(node, inner);
    inner.visit(node.last);
  },
  compound_statement: visitBlock,
  for_statement: visitBlock,
  if_statement: visitBlock,
  while_statement: visitBlock,
  for_range_loop(node, scope): void {
    const [inner, items] = [scope.enter("block"), node.field("right")];
    const element: Lazy = () => elementOf(lowerValue(items, scope));
    bindLocal(node.field("type"), readDeclarator(node.field("declarator")), element, inner);
    inner.visitAll(node.field("type"), items, node.field("body"));
  },
  catch_clause(node, scope): void {
    const [inner, caught] = [scope.enter("block"), node.field("parameters")?.first];
    bindLocal(caught?.field("type"), readDeclarator(caught?.field("declarator")), () => UNKNOWN, inner);
    inner.visitChildren(node);
  },
};

function visitDeclaration(node: SyntaxNode, scope: Scope): void {
  const [type, written] = [node.field("type"), node.fields("declarator")];
  if (definesType(type) || isInFunction(scope)) scope.visit(type);
  for (const whole of written) {
    const read = readDeclarator(whole);
    const declarator = { ...read, value: read.value ?? node.field("value") ?? node.field("default_value") };
    const statement = whole === written[0] && !definesType(type) ? wholeOf(node) : whole;
    if (isInFunction(scope)) visitLocal(type, declarator, scope);
    else if (!declarator.isFunction) declareVariable(node, statement, declarator, scope);
    else if (!isRedundantPrototype(declarator, scope)) declareFunction(node, declarator, scope);
  }
}

/** A prototype says nothing that a definition in the same file does not, unless it has defaults. */
function isRedundantPrototype({ name, signature }: Declarator, scope: Scope): boolean {
  if (isMember(scope) || parameterNodesOf(signature).some((parameter) => parameter.field("default_value")))
    return false;
  return definitionsIn(scope.file).has(`${name?.text} ${isCpp(scope.file) ? parameterNodesOf(signature).length : ""}`);
}

const definitionsIn = mapPer<FileDraft, true>();

export function collectDefinitions(node: SyntaxNode, file: FileDraft): void {
  if (node.type === "function_definition") {
    const { name, signature } = readDeclarator(node.field("declarator"));
    definitionsIn(file).set(`${name?.text} ${isCpp(file) ? parameterNodesOf(signature).length : ""}`, true);
  } else if (
    /^(root|namespace_definition|declaration_list|linkage_specification|template_declaration)$/.test(node.type)
  ) {
    for (const child of node.children) collectDefinitions(child, file);
  }
}

function declareVariable(node: SyntaxNode, whole: SyntaxNode, declarator: Declarator, around: Scope): void {
  const { name, value } = declarator;
  if (!name?.text || name.type === "structured_binding_declarator") return;
  const [type, scope, own] = [node.field("type"), enterQualifier(name, around), nameOf(segmentsOf(name).at(-1))];
  const slot = scope === around ? variableFor(variableKey(own), around) : new Variable();
  const object = declareAt(name, isMember(around) ? "field" : "constant", { whole }, slot, around);
  object.value.declare(() =>
    type?.type === "placeholder_type_specifier" ? lowerValue(value, scope) : lowerDeclared(type, declarator, scope),
  );
  const isExtern = !value && node.childrenOfType("storage_class_specifier").some(({ text }) => text === "extern");
  if (isExtern) linkPrototype(object, { name: variableKey(own), scope });
  else if (!isMember(around) && scope === around && !hasInternalLinkage(node))
    shareDefinition(object, { name: variableKey(own), scope });
  const inner = scope.enter("function", object);
  inner.visitAll(definesType(type) ? undefined : type, declarator.signature?.field("parameters"), value);
}

function visitLocal(type: SyntaxNode | undefined, declarator: Declarator, scope: Scope): void {
  const { name, signature, isFunction, value } = declarator;
  const parameters = isFunction ? parameterNodesOf(signature) : [];
  // `Lock guard(mutex);` reads as a prototype too.
  const isConstruction = isCpp(scope.file) && parameters.length > 0 && type?.type !== "primitive_type";
  if (isFunction && !isConstruction)
    return scope.bind(methodKey(name?.text ?? "")).declare(() => linked(name?.text ?? ""));
  const variable = isFunction ? { ...declarator, signature: undefined } : declarator;
  bindLocal(type, variable, () => lowerValue(value, scope), scope);
  const isDirect = value?.parent?.first === name && /^(argument|initializer)_list$/.test(value?.type ?? "");
  if (isCpp(scope.file) && (isConstruction || isDirect)) callConstructor(type, scope);
  for (const { first } of parameters) scope.refer("value", () => lowerPath(segmentsOf(first), variableKey, scope));
  scope.visit(value);
}

/** `inferred` is what it holds if its type is `auto`. */
function bindLocal(type: SyntaxNode | undefined, declarator: Declarator, inferred: Lazy, scope: Scope): void {
  const { name } = declarator;
  const bind = (part: SyntaxNode, value: Lazy): void =>
    scope.bindFrom(part.start, variableKey(part.text)).declare(value);
  if (name?.type === "structured_binding_declarator") {
    for (const [index, part] of name.children.entries()) bind(part, () => member(inferred(), String(index)));
  } else if (name)
    bind(name, type?.type === "placeholder_type_specifier" ? inferred : () => lowerDeclared(type, declarator, scope));
}

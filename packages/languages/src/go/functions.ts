import { compareText, functionOf, record, typeVariable } from "@vital/model";
import { type Site, siteOf } from "../facts/file-draft.ts";
import { positional } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { type Combiner, type Lazy, lowerAll } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { declareNamed, inDefaultBuild, methodsOf, share } from "./package.ts";
import { bindTypeParameters, lowerType, parametersIn, signatureOf, sliceOf } from "./types.ts";

export const functionVisitors: Visitors = {
  function_declaration: named((node, name, scope) => {
    const object = declareNamed("function", siteOf(node, name), scope);
    object.value.declare(visitFunction(node, scope.enter("function", object)));
  }),
  method_declaration: visitMethod,
  func_literal(node, scope): void {
    scope.file.lambdas.set(node, visitFunction(node, scope.enter("function")));
  },
  parameter_declaration: (node, scope) => scope.visit(node.field("type")),
  variadic_parameter_declaration: (node, scope) => scope.visit(node.field("type")),
};

function withoutPointer(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return type?.type === "pointer_type" || type?.type === "parenthesized_type" ? withoutPointer(type.first) : type;
}

function visitMethod(node: SyntaxNode, scope: Scope): void {
  const receiver = withoutPointer(parametersIn(node.field("receiver"))[0]?.type);
  const [name, type] = [node.field("name"), (receiver?.field("type") ?? receiver)?.text];
  if (!name || !type) return;
  const object = addMethod(type, siteOf(node, name), scope);
  const inner = scope.enter("function", object);
  for (const [index, { text }] of receiver?.field("type_arguments")?.children.entries() ?? []) {
    inner.bind(text).declare(() => typeVariable(positional(index)));
  }
  object.value.declare(visitFunction(node, inner));
}

/** In order of name, so that moving a method leaves the surface as it was. */
const asOneRecord: Combiner = (records) =>
  record(records.flatMap((part) => (part[0] === "record" ? part[1] : [])).sort(([a], [b]) => compareText(a, b)));

/** Its type contains it if they share a file. Either way, it joins the type's members and its region. */
function addMethod(type: string, site: Site, scope: Scope): ObjectDraft {
  const [{ file }, name, holder] = [scope, site.name.text, scope.objectNamed(type)];
  const object = file.addObject(holder ? name : `${type}.${name}`, "method", holder ?? file.module, site);
  object.sharedRegion = { type };
  object.replaces = () => inDefaultBuild(methodsOf(type) + name, file);
  object.joins = () => [scope.lookUp(type), name];
  share(methodsOf(type) + name, file).declare(() => object.expression);
  share(methodsOf(type), file, asOneRecord).declare(() => record([[name, object.expression]]));
  return object;
}

/** Walks any kind of function in its own scope, and gives its signature. */
function visitFunction(node: SyntaxNode, scope: Scope): Lazy {
  const typeParameters = bindTypeParameters(node, scope);
  const body = node.field("body");
  for (const role of ["receiver", "parameters", "result"]) {
    for (const { name, type, isVariadic } of parametersIn(node.field(role))) {
      const value: Lazy = () => (isVariadic ? sliceOf(lowerType(type, scope)) : lowerType(type, scope));
      // In `func(url *url.URL)`, the type is not yet hidden.
      if (name) scope.bindFrom(body?.start ?? node.end, name.text).declare(value);
      scope.visit(type);
    }
  }
  scope.visitChildren(body);
  return () => functionOf({ ...signatureOf(node, scope), typeParameters: lowerAll(typeParameters) });
}

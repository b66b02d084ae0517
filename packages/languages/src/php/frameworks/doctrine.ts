// Entities and their repositories.
import { type Expression, firstOf, member, union } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { propertyKey } from "../names.ts";
import { argumentsOf, attributeOf, isClassName, methodNamed, namedArgumentOf, nameOfCall, wordOf } from "../syntax.ts";
import { lowerType } from "../types.ts";
import { collectionOf } from "./collection-types.ts";
import { repositoryOf } from "./doctrine-types.ts";
import type { Framework, Lowering } from "./framework.ts";

const REPOSITORY = "<repository>";

/** An option of a mapping that names a class, in an attribute or in an annotation. */
function mappedClass(node: SyntaxNode, mappings: RegExp, option: string, scope: Scope): string | undefined {
  const value = namedArgumentOf(attributeOf(node, mappings), option);
  if (value) return isClassName(value) ? value.first?.text : wordOf(value)?.text.replace(/^(?=\w+\\)/, "\\");
  const annotations = scope.file.lines.textAbove(node).matchAll(/@(?:\w+\\)*(\w+)\(([^()]*)/g);
  const options = [...annotations].find(([, name = ""]) => mappings.test(name))?.[2] ?? "";
  const [, quote, name] = new RegExp(String.raw`\b${option}\s*=\s*("?)([\w\\]+)`).exec(options) ?? [];
  return quote ? name?.replace(/^(?=\w+\\)/, "\\") : name;
}

function addEntity(node: SyntaxNode, body: Scope): void {
  const repository = mappedClass(node, /^(Entity|Document)$/, "repositoryClass", body);
  if (repository) body.owner.member(REPOSITORY).declare(() => lowerType(repository, body));
  for (const property of node.field("body")?.childrenOfType("property_declaration") ?? []) {
    const target = mappedClass(property, /^(One|Many)ToMany$/, "targetEntity", body);
    const name = target && property.child("property_element")?.field("name")?.text;
    const field = name ? body.objectNamed(propertyKey(name).slice(1)) : undefined;
    field?.value.declare(() => collectionOf(lowerType(target, body)));
  }
}

/** A repository that is a service gives its entity to its base's constructor. */
function addRepository(node: SyntaxNode, body: Scope, lower: Lowering): void {
  if (!node.child("base_clause")?.text.endsWith("ServiceEntityRepository")) return;
  const entity = methodNamed(node, "__construct")
    ?.field("body")
    ?.children.flatMap(({ first }) => (first && nameOfCall(first) === "__construct" ? argumentsOf(first) : []))
    .find(isClassName);
  if (entity) body.owner.extends.push(() => repositoryOf(lower.value(entity, body)));
}

export const doctrine: Framework = {
  prefixes: "findBy findOneBy",
  onClass(node, body, lower): void {
    addEntity(node, body);
    addRepository(node, body, lower);
  },
  results: {
    getRepository(call, scope, lower, asDeclared): Expression | undefined {
      const [key] = argumentsOf(call);
      if (!isClassName(key)) return undefined;
      const entity = lower.value(key, scope);
      // The entity's own may not say what it holds.
      return union([firstOf([member(entity, REPOSITORY), asDeclared()]), repositoryOf(entity)]);
    },
    "find getReference"(call, scope, lower, asDeclared): Expression | undefined {
      const [key, id] = argumentsOf(call);
      return id && isClassName(key) ? firstOf([asDeclared(), lower.value(key, scope)]) : undefined;
    },
  },
};

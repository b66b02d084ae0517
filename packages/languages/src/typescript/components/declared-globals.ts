// The declaration files by which a project tells its editor of global components and auto-imports, whoever provides them.
import type { Expression } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { memberName } from "../nodes.ts";
import { lowerType } from "../types.ts";
import { pascalCase } from "./component-names.ts";
import { DECLARED, REGISTRIES, register } from "./registries.ts";
import { descendantsOf } from "./stand-ins.ts";

export const MAY_DECLARE_GLOBALS = /interface GlobalComponents|declare global[^}]*typeof import\(/;

export function shareDeclaredGlobals(root: SyntaxNode, scope: Scope): void {
  const share = (declaration: SyntaxNode, key: (name: string) => string): void => {
    const [name, type] = [declaration.field("name"), declaration.field("type")];
    // A library's names are its own, and need no look-up.
    if (!name || !type || /import\(["'](?![.~]|@\/)/.test(type.text)) return;
    register(scope.file, DECLARED, key(memberName(name)), () => namedBy(lowerType(type, scope)));
  };
  for (const type of descendantsOf(root, "interface_declaration")) {
    const members = type.field("name")?.text === "GlobalComponents" ? type.field("body")?.children : [];
    for (const member of members ?? []) share(member, (name) => REGISTRIES.components + pascalCase(name));
  }
  for (const block of root
    .childrenOfType("ambient_declaration")
    .flatMap((node) => node.child("statement_block") ?? [])) {
    for (const constant of descendantsOf(block, "variable_declarator")) {
      share(constant, (name) => REGISTRIES.autoImports + name);
    }
  }
}

/** `typeof x` is lowered to what `x` holds, and here `x` itself is meant. */
const namedBy = (type: Expression): Expression => (type[0] === "contents" ? type[1] : type);

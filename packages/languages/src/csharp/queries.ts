// Query syntax. Each clause binds its names for those after it.
import { builtIn, elementOf } from "@vital/model";
import { variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { sequenceOf } from "./frameworks/types.ts";
import { lowerType, nameOf, visitType } from "./types.ts";
import { lowerValue } from "./values.ts";

export function visitQuery(query: SyntaxNode, outer: Scope): void {
  let [scope, selected] = [outer, unknown];
  const bind = (name: SyntaxNode | undefined, value: Lazy): void => {
    scope = scope.enter("block");
    scope.bind(variableKey(nameOf(name))).declare(value);
  };
  for (const clause of query.children) {
    const here = scope;
    const lower =
      (node: SyntaxNode | undefined): Lazy =>
      () =>
        lowerValue(node, here);
    if (clause.type === "from_clause" || clause.type === "join_clause") {
      const [type, into] = [clause.field("type"), clause.child("join_into_clause")];
      const [name, items, ...keys] = clause.children.filter((part) => part !== type && part !== into);
      const item: Lazy = () => (type ? lowerType(type, here) : elementOf(lowerValue(items, here)));
      visitType(type, here);
      here.visit(items);
      bind(name, item);
      scope.visitAll(...keys);
      if (into) bind(into.first, () => sequenceOf(item()));
    } else if (clause.type === "let_clause") {
      here.visit(clause.last);
      bind(clause.first, lower(clause.last));
    } else if (clause.type === "identifier") bind(clause, selected);
    else {
      here.visitChildren(clause);
      if (clause.type === "select_clause") selected = lower(clause.first);
      if (clause.type === "group_clause")
        selected = () => builtIn("IGrouping", lower(clause.last)(), lower(clause.first)());
    }
  }
  outer.file.setValueOfNode(query, () => sequenceOf(selected()));
}

// Vue 2's filters: `price | currency("EUR")`.
import { type Expression, resultOf } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { REGISTRIES } from "../typescript/components/registries.ts";
import { descendantsOf, standIn } from "../typescript/components/stand-ins.ts";
import { isBar } from "../typescript/components/syntax.ts";
import type { TemplateNames } from "./names.ts";

export function markFilters(root: SyntaxNode, names: TemplateNames): void {
  for (const node of descendantsOf(root, "binary_expression")) {
    const name = node.last?.field("function") ?? node.last;
    if (!isBar(node) || name?.type !== "identifier") continue;
    standIn(node, (scope) => {
      const filter = (): Expression => names.registered(REGISTRIES.filters, name.text);
      scope.visitAll(node.first, node.last?.field("arguments"));
      scope.call(name, false, filter);
      return () => resultOf(filter());
    });
  }
}

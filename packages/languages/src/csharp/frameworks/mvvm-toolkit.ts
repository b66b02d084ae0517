import { capitalised } from "../../facts/names.ts";
import type { SyntaxNode } from "../../syntax/node.ts";

/** The property that `[ObservableProperty]` generates for a field. Using it uses the field. */
export function observableNameOf(declaration: SyntaxNode, field: string): string | undefined {
  const attributes = declaration.childrenOfType("attribute_list").flatMap(({ children }) => children);
  const isObservable = attributes.some((attribute) => attribute.field("name")?.text === "ObservableProperty");
  return isObservable ? capitalised(field.replace(/^m?_+/, "")) : undefined;
}

// Kotest's and Spek's tests, which are blocks with a title.
import type { SyntaxNode } from "../../syntax/node.ts";
import { nameOf } from "../imports.ts";
import { partsOf } from "../values.ts";

const BLOCKS = /^x?(test|describe|context|it|should|given|when|then|and|feature|scenario|expect|group)$/i;
/** A project's own base of specs counts too. */
const SPEC = /(Spek|Spec|Test)$/;

export interface TestBlock {
  title: SyntaxNode;
  body: SyntaxNode;
}

/** `test("title") { }`, `"title" { }`, `"title" should { }` or `"title" - { }`, in a class that extends a spec. */
export function testBlockOf(call: SyntaxNode): TestBlock | undefined {
  const body = call.last?.type === "annotated_lambda" ? call.last.last : call.last;
  if (body?.type !== "lambda_literal") return undefined;
  const title = titleOf(call);
  return title && isInSpec(call) ? { title, body } : undefined;
}

function titleOf(call: SyntaxNode): SyntaxNode | undefined {
  if (call.type === "string_literal") return call;
  if (call.first?.type === "string_literal") return call.first;
  if (call.type !== "call_expression") return undefined;
  const { owner, name, values } = partsOf(call);
  if (owner) return name?.text === "config" ? titleOf(owner) : undefined;
  const title = values[0]?.last;
  return title?.type === "string_literal" && BLOCKS.test(nameOf(name)) ? title : undefined;
}

/** A spec's tests are in its base's argument or its `init`, and never in a method. */
function isInSpec(node: SyntaxNode | undefined): boolean {
  if (!node || node.type === "function_declaration") return false;
  const bases = node.child("delegation_specifiers")?.children;
  if (!bases) return isInSpec(node.parent);
  return bases.some(({ first }) => SPEC.test(nameOf(first?.child("user_type")?.childrenOfType("identifier").at(-1))));
}

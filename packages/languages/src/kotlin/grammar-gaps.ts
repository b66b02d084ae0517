// Valid Kotlin that the grammar rejects, or reads as something else.
import { SyntaxNode } from "../syntax/node.ts";
import { bareCode, Rewrite } from "../syntax/rewrite.ts";

const COMMENTS_AND_LITERALS =
  /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"""[\s\S]*?(?:"{3,}|$)|"(?:[^"\\$\n]|\\.|\$\{[^}\n]*\}|\$(?!\{))*"|'(?:[^'\\\n]|\\.[^'\n]*)'|`[^`\n]*`/g;

/** Each finds a place, and says what to put at the end of what it matched. */
const GAPS: [pattern: RegExp, replacement: string][] = [
  // A member must end with a line or a semicolon, even the last of a body that is written on one line.
  [
    /\b(?:class|object|interface)\b[^{}\n]{0,200}\{[ \t]*[^\s{}](?:[^{}\n]|\{[^{}\n]*\}){0,200}?(?<![;\s]) (?=\})/g,
    ";",
  ],
  // `f<Int>(1)` is read as two comparisons, unless its type can be nothing but a type.
  [/\b(?<!\b(?:class|interface|typealias) )\w+<[\w.<>,*? ]{0,200}\w\w(?=>+ ?[({])/g, "?"],
  [/\b(?<!\b(?:class|interface|typealias) )[a-z]\w*<\w(?=> ?[({])/g, "*"],
  // A call of `get` or `set` after a variable is taken for its accessor.
  [/\bget(?=\([^)\s])|\bset(?=\([^\n{=]{0,200}\)[ \t]*\n(?!\s*[{=]))/g, "_"],
  // A modifier may be a variable's name.
  [
    /\b(?:by|final|open|inner|sealed|abstract|internal|public|private|operator|enum|const|external|vararg)(?=[.),]| [=!&|+-])/g,
    "_",
  ],
];

/** A primary constructor may start on a line of its own, but not for the grammar. */
const WRAPPED_CONSTRUCTOR =
  /\bclass +\w+(?:<[^\n{}]*>)?([ \t]*\n(?:\s*(?:@[\w.:]+(?:\([^()]*\))?|public|internal|private|protected|actual))*\s*)constructor\b/dg;

const ANNOTATED_ACCESSOR = /@[\w.]+(?:\([^()]*\))?(?=\s+(?:get\(\)|set\())/g;

export function prepare(source: string): string {
  const [code, rewrite] = [bareCode(source, COMMENTS_AND_LITERALS), new Rewrite(source)];
  for (const [pattern, replacement] of GAPS) {
    for (const { index, 0: text } of code.matchAll(pattern)) rewrite.overwrite(index + text.length - 1, replacement);
  }
  for (const { indices } of code.matchAll(WRAPPED_CONSTRUCTOR)) {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    rewrite.overwrite(start, " ".repeat(end - start));
  }
  for (const { index, 0: text } of code.matchAll(ANNOTATED_ACCESSOR))
    rewrite.blank({ start: index, end: index + text.length });
  return rewrite.apply();
}

/** Undoes what `prepare` did to names, and gives each call one node with all its arguments. */
export function complete(node: SyntaxNode, source: string): void {
  if (node.type === "identifier" && node.parent?.type === "user_type" && /\w/.test(source[node.end] ?? "")) node.end++;
  for (const child of node.children) complete(child, source);
  if (node.children.some((child) => isUnary(child) || isUnary(child.first)))
    node.replaceChildren(node.children.map((child) => regrouped(child, source)));
  const [inner, lambda] = node.children;
  const isSplit =
    node.type === "call_expression" && inner?.type === "call_expression" && lambda?.type === "annotated_lambda";
  if (isSplit && !inner.child("annotated_lambda")) node.replaceChildren([...inner.children, lambda]);
}

const isUnary = (node: SyntaxNode | undefined): boolean => node?.type === "unary_expression";

/**
 * The grammar binds a prefix tighter than a call or a dot. No operator with one operand changes a type that matters, so
 * only those that write are kept, around all of their operand.
 */
function regrouped(node: SyntaxNode, source: string): SyntaxNode {
  if (isUnary(node)) return node.has("++") || node.has("--") ? node : (node.first ?? node);
  const [step, ...rest] = node.children;
  const operand = isUnary(step) && /^(?:navigation|index)_expression$/.test(node.type) ? step?.first : undefined;
  if (!step || !operand || operand.start === step.start) return node;
  const whole = new SyntaxNode(step.type, node.role, node.start, node.end, source);
  whole.keywords = step.keywords;
  node.replaceChildren([operand, ...rest]);
  whole.append(node);
  return whole;
}

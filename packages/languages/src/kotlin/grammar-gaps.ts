// Valid Kotlin that the grammar rejects, or reads as something else.
import { literalsIn } from "@vital/text";
import { applyRules, type GapRule } from "../syntax/gap-rules.ts";
import type { PartParser } from "../syntax/grammar.ts";
import { SyntaxNode } from "../syntax/node.ts";
import { bareCode, Rewrite } from "../syntax/rewrite.ts";
import { literals } from "./literals.ts";

const COMMENTS_AND_LITERALS =
  /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"""[\s\S]*?(?:"{3,}|$)|"(?:[^"\\$\n]|\\.|\$\{[^}\n]*\}|\$(?!\{))*"|'(?:[^'\\\n]|\\.[^'\n]*)'|`[^`\n]*`/g;

/** Each finds a place, and says what to put at the end of what it matched. */
const GAPS: [pattern: RegExp, replacement: string][] = [
  // A member must end with a line or a semicolon, even the last of a body that is written on one line.
  [
    /\b(?:class|object|interface)\b[^{}\n]{0,200}\{[ \t]*[^\s{}](?:[^{}\n]|\{[^{}\n]*\}){0,200}?(?<=[^;\s]|" {1,200}) (?=\})/g,
    ";",
  ],
  // `f<Int>(1)` is read as two comparisons, unless its type can be nothing but a type.
  [/\b(?<!\b(?:class|interface|typealias) )\w+<[\w.<>,*? ]{0,200}\w\w(?=>+ ?[({])/g, "?"],
  [/\b(?<!\b(?:class|interface|typealias) )[a-z]\w*<\w(?=> ?[({])/g, "*"],
  // A call of `get` or `set` after a variable is taken for its accessor.
  [/\bget(?=\([^)\s])|\bset(?=\([^\n{=]{0,200}\)[ \t]*\n(?!\s*[{=]))/g, "_"],
  [/(?<=[})] )[gs]et(?= [\w("])/g, "_"],
  [/\b(?:where|open|final|inner|internal)(?=\?\.|\(|!!)|\bwhere(?=\.)/g, "_"],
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

const CONTEXT = /\bcontext\s*\((?:[^()]|\([^()]*\))*\)/;
const MODIFIERS = String.raw`(?:\s*(?:@[\w.:]+(?:\([^()]*\))?|public|internal|private|protected|open|override|abstract|final|suspend|inline|operator|infix|tailrec|actual|expect|external|data|inner|sealed))*`;
/** Up to the arrow, a guard has only brackets that it closes, and a line break only beside an operator. */
const GUARD = String.raw`(?=(?:[^(){};\n]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\{[^{}]*\}|(?<=[&|])\n|\n(?=\s*[&|.])){1,300}?->)`;

/** Kotlin 2, and rarer forms. Each is tried only in a file that has its word. */
const RULES: [word: string, ...GapRule][] = [
  // A modifier stands in for context parameters, and `complete` reads them.
  [
    "context",
    new RegExp(String.raw`(?<![\w.]|fun )${CONTEXT.source}(?=${MODIFIERS}\s*(?:fun|val|var|class|constructor)\b)`),
    "infix",
  ],
  [
    "context",
    new RegExp(
      String.raw`(?<=[:=(<,] ?|suspend |-> )${CONTEXT.source}(?= ?(?:suspend )?(?:[\w.<>, ?*]+\.)?\([^()]*\) ?->)`,
    ),
  ],
  // A guard becomes one more condition.
  ["when", new RegExp(String.raw`(?<=\n[ \t]*)else if\b(?![^\n]*\belse\b)${GUARD}`)],
  [
    "when",
    new RegExp(
      String.raw`\bif\b(?<=(?:\n|\{ )[ \t]*(?!(?:else|return|if|for|while|val|var)\b)(?:(?!->|=|\belse\b)[^\n{]){0,200}[\w>?)"] if)${GUARD}`,
    ),
    ",",
  ],
  // An explicit backing field becomes the property's initialiser.
  ["field", /(?=\n)(?<=\bval \w+ ?:[^=\n{]{1,200})(\n)\s*(field(?: ?:[^=\n]+)?) ?=(?!=)/, " "],
  ["@all:", /@(all):/, "get"],
  ["val [", /\bva[lr] (\[)[^[\]\n]*(\]) =/, "(", ")"],
  ["([", /\bfor \((\[)[^[\]\n]*(\]) in\b/, "(", ")"],
  ["] ->", /\{ (\[)[^[\]\n]*(\]) ->/, "(", ")"],
  ["suspend fun", /\bsuspend(?= fun ?\()/],
  ["[]", /(?<=[=(,] ?)\[\]/, "0"],
  ["::", /(?<=\w)(?:<[\w.<>,*? ]{1,200}>|\?)(?=::)/],
  ["; else", /;(?= else\b(?! ?->))/],
];

export function prepare(source: string): string {
  const text = source.includes('$"') ? withSingleDollars(source) : source;
  const [code, rewrite] = [bareCode(text, COMMENTS_AND_LITERALS), new Rewrite(text)];
  applyRules(
    RULES.flatMap(([word, ...rule]) => (code.includes(word) ? [rule] : [])),
    code,
    rewrite,
  );
  for (const [pattern, replacement] of GAPS) {
    for (const { index, 0: found } of code.matchAll(pattern)) {
      const last = index + found.length - 1;
      // A space in the bare code may be the end of a literal.
      if (text[last] === code[last]) rewrite.overwrite(last, replacement);
    }
  }
  for (const { indices } of code.matchAll(WRAPPED_CONSTRUCTOR)) {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    rewrite.overwrite(start, " ".repeat(end - start));
  }
  for (const { index, 0: text } of code.matchAll(ANNOTATED_ACCESSOR))
    rewrite.blank({ start: index, end: index + text.length });
  return rewrite.apply();
}

/** In `$$"…"` a template starts with two dollars, and one is text. It becomes a string of the usual kind. */
function withSingleDollars(source: string): string {
  const rewrite = new Rewrite(source);
  for (const { start, end, isComment } of literalsIn(source, literals).spans) {
    const prefix = isComment ? 0 : (/\$*$/.exec(source.slice(Math.max(0, start - 20), start))?.[0].length ?? 0);
    if (prefix === 0) continue;
    rewrite.blank({ start: start - prefix, end: start });
    for (const { 0: dollars, index } of source.slice(start, end).matchAll(/(?<!\\)\$+/g))
      rewrite.blank({ start: start + index, end: start + index + dollars.length - Number(dollars.length >= prefix) });
  }
  return rewrite.apply();
}

/** Undoes what `prepare` did to names, and gives each call one node with all its arguments. */
export function complete(node: SyntaxNode, source: string, parser: PartParser): void {
  if (node.type === "root" && node.child("annotated_expression")) restoreAnnotated(node, source, parser);
  if (node.type === "identifier" && node.parent?.type === "user_type" && /\w/.test(source[node.end] ?? "")) node.end++;
  for (const child of node.children) complete(child, source, parser);
  if (node.type === "modifiers") addContextParameters(node, source, parser);
  if (node.type === "when_entry") joinGuard(node, source);
  if (node.children.some((child) => isUnary(child) || isUnary(child.first)))
    node.replaceChildren(node.children.map((child) => regrouped(child, source)));
  const [inner, lambda] = node.children;
  const isSplit =
    node.type === "call_expression" && inner?.type === "call_expression" && lambda?.type === "annotated_lambda";
  if (isSplit && !inner.child("annotated_lambda")) node.replaceChildren([...inner.children, lambda]);
}

const WRAPPER = "class W{";
/** Each annotation may be read as an expression of its own. */
const MOST_PIECES = 8;

/** At the top level, an annotated declaration may be read as expressions. In a class's body it cannot be. */
function restoreAnnotated(root: SyntaxNode, source: string, parser: PartParser): void {
  const [{ children }, restored] = [root, [] as SyntaxNode[]];
  for (let index = 0; index < children.length; index++) {
    const first = children[index] as SyntaxNode;
    const pieces = first.type === "annotated_expression" ? children.slice(index, index + MOST_PIECES) : [];
    let members: readonly SyntaxNode[] | undefined;
    for (const [count, { end, type }] of pieces.entries()) {
      const text = `${WRAPPER}${prepare(source.slice(first.start, end))}\n}`;
      members = parser.cleanly(text, first.start - WRAPPER.length)?.[0]?.child("class_body")?.children;
      if (members) index += count;
      if (members || type !== "annotated_expression") break;
    }
    restored.push(...(members ?? [first]));
  }
  root.replaceChildren(restored);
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

const CONTEXT_HERE = new RegExp(CONTEXT, "y");
const CONTEXT_PARAMETER = /\b\w+\s*:(?:[^,()<>]|->|<(?:[^<>]|<[^<>]*>)*>|\([^()]*\))+/g;

/** Each named one becomes a local variable of the declaration. */
function addContextParameters(modifiers: SyntaxNode, source: string, parser: PartParser): void {
  for (const { start } of [...modifiers.children]) {
    CONTEXT_HERE.lastIndex = start;
    for (const { 0: parameter, index } of CONTEXT_HERE.exec(source)?.[0].matchAll(CONTEXT_PARAMETER) ?? []) {
      const [variable] = parser.cleanly(`val ${parameter}\n`, start + index - "val ".length) ?? [];
      if (variable) modifiers.append(variable);
    }
  }
}

/** A guard becomes part of its branch, since the condition's smart cast holds in both. */
function joinGuard(entry: SyntaxNode, source: string): void {
  const [condition, guard, body, ...others] = entry.children;
  if (!condition || !guard || !body || others.length > 0 || !/\bif\b/.test(source.slice(condition.end, guard.start)))
    return;
  const branch = new SyntaxNode("block", body.role, guard.start, body.end, source);
  branch.replaceChildren([guard, body]);
  entry.replaceChildren([condition, branch]);
}

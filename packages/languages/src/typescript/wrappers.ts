// Whether a call gives a function that runs one of its arguments.
import { cachedPer } from "../facts/caches.ts";
import { isCapitalised } from "../facts/names.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import {
  isEnhancer,
  isForwarder,
  isHook,
  isLoader,
  isMemo,
  isProcedure,
  isRunner,
  isSelfReferring,
  isStyler,
  isWrapper,
  wrapsLast,
} from "./frameworks/calls.ts";
import { argumentsOf, calledName, isCast, isFunction, parametersOf, resultNodeOf, withoutCasts } from "./nodes.ts";

const HANDLER_NAME = /^(handle|on)\p{Lu}/u;
/** What a wrapper may take before its function: a name, a delay or options. */
const SETTINGS: ReadonlySet<string> = new Set(["string", "template_string", "number", "object"]);

/**
 * The function literal that takes the name of a call's result. `block` is where that name can be called, if it is a
 * local variable's.
 */
export function wrappedLiteral(
  value: SyntaxNode | undefined,
  name: string,
  block?: SyntaxNode,
): SyntaxNode | undefined {
  const call = withoutCasts(value);
  if (call?.type !== "call_expression") return undefined;
  const wrapper = calledName(call);
  const values = argumentsOf(call);
  if (isMemo(wrapper)) {
    const held = wrapper === "useRef" ? wrappedLiteral(values[0], name) : resultNodeOf(values[0]);
    return isFunction(held) ? held : wrappedLiteral(held, name, block);
  }
  if (isWrapper(wrapper)) {
    const wrapped = wrappedBy(wrapper, values);
    if (!wrapped || !isFunction(wrapped)) return wrappedLiteral(wrapped, name, block);
    return isLateReference(wrapper, wrapped) ? undefined : wrapped;
  }
  if (isRunner(wrapper) || isSelfReferring(wrapper)) return undefined;

  const first = withoutCasts(values.find(({ type }) => !SETTINGS.has(type)));
  const isMethod = call.field("function")?.type === "member_expression";
  if (!first || !isFunction(first)) return isMethod ? undefined : wrappedLiteral(first, name, block);
  if (first.has("*") || selected(first) || isLoad(resultNodeOf(first))) return undefined;
  const isPlain = isMethod ? isProcedure(wrapper) && first === values[0] : isCapitalised(name) || acts(first);
  return isPlain || HANDLER_NAME.test(name) || (block && namesCalledIn(block).has(name)) ? first : undefined;
}

/** A later function compares arguments or makes a key of them, unless the earlier ones only prepare its input. */
const wrappedBy = (wrapper: string, values: readonly SyntaxNode[]): SyntaxNode | undefined =>
  (wrapsLast(wrapper) ? values.findLast(isFunction) : undefined) ?? values.find(({ type }) => !SETTINGS.has(type));

/** As in `forwardRef(() => Service)`, which names a class before it is declared. */
const isLateReference = (wrapper: string, literal: SyntaxNode): boolean =>
  isForwarder(wrapper) && parametersOf(literal).length === 0 && resultNodeOf(literal)?.type === "identifier";

/** Whether it is written for what it does. One that only works out a value is more likely run than wrapped. */
function acts(literal: SyntaxNode): boolean {
  const result = resultNodeOf(literal);
  return result?.type !== "object" && (!result || literal.has("async") || parametersOf(literal).length > 1);
}

const namesCalledIn = cachedPer((block: SyntaxNode): Set<string> => {
  const names = new Set<string>();
  const pending = [block];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const child of node.children) {
      if (child.type !== "identifier") pending.push(child);
      else if (child.role === "function" || isHandlerAttribute(node)) names.add(child.text);
    }
  }
  return names;
});

const isHandlerAttribute = ({ type, parent }: SyntaxNode): boolean =>
  type === "jsx_expression" && parent?.type === "jsx_attribute" && HANDLER_NAME.test(parent.first?.text ?? "");

/** The `state.a.b` of `(state) => state.a.b`. */
export function selected(literal: SyntaxNode | undefined): SyntaxNode | undefined {
  const result = resultNodeOf(literal);
  let root = result;
  while (root?.type === "member_expression") root = root.first;
  const [parameter, other] = literal && root !== result ? parametersOf(literal) : [];
  return parameter && !other && (parameter.field("pattern") ?? parameter).text === root?.text ? result : undefined;
}

/** The argument that a call's result stands for, when that is called, rendered or constructed. */
export function wrappedArgument(call: SyntaxNode, wrapper: string): SyntaxNode | undefined {
  const values = argumentsOf(call);
  if (isWrapper(wrapper) || isEnhancer(wrapper)) return values.find(({ type }) => !SETTINGS.has(type));
  if (isStyler(wrapper)) return styledComponent(call);
  return namesComponent(call) && !isHook(wrapper) && !isRunner(wrapper) ? values.find(isComponent) : undefined;
}

const isComponent = (node: SyntaxNode, index: number): boolean =>
  index === 0 &&
  (node.type === "call_expression" ||
    node.type === "class" ||
    (node.type === "identifier" && isCapitalised(node.text)));

/** The `X` of ``styled(X).attrs(…)`…` ``. */
function styledComponent(call: SyntaxNode): SyntaxNode | undefined {
  const callee = call.first;
  if (callee?.type === "identifier") return argumentsOf(call)[0];
  return callee && styledComponent(callee);
}

/** Whether a call's result gets a component's name, or is a module's default export, through any calls around it. */
function namesComponent(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent) return false;
  if (isCast(parent)) return namesComponent(parent);
  if (parent.type === "arguments") return parent.first === node && !!parent.parent && namesComponent(parent.parent);
  if (parent.type === "export_statement") return true;
  const name = parent.first?.type === "member_expression" ? parent.first.last : parent.first;
  const isNamed = name !== node && (node.role === "value" || parent.type === "assignment_expression");
  return isNamed && !!name && (isCapitalised(name.text) || name.text === "exports");
}

const isLoad = (node: SyntaxNode | undefined): boolean =>
  node?.type === "await_expression" || node?.type === "member_expression" || node?.type === "call_expression"
    ? isLoad(withoutCasts(node.first))
    : node?.type === "import";

/** The function that loads the component for which a call's result stands, as in `lazy(() => import("./Chart"))`. */
export function componentLoader(call: SyntaxNode, wrapper: string): SyntaxNode | undefined {
  const [first] = argumentsOf(call);
  if (!first || isWrapper(wrapper)) return undefined;
  const option = first.type === "object" ? first.children.find((pair) => pair.first?.text === "loader") : undefined;
  const loader = option ? option.field("value") : first;
  if (!isFunction(loader)) return undefined;
  return isLoader(wrapper) || (isLoad(resultNodeOf(loader)) && namesComponent(call)) ? loader : undefined;
}

// What the syntax tables of both languages on the JVM need.
import type { Scope } from "../../facts/scope.ts";
import type { WrittenBinding } from "../../formulas/syntax.ts";
import type { SyntaxNode } from "../../syntax/node.ts";

export const CONTAINER_STEPS =
  "setQueueNames addQueueNames setQueues addQueues setDestination setDestinationName setMessageListener setupMessageListener";

/** The methods by which a builder changes its own address or method. */
const BUILDER_STEPS: ReadonlySet<string> = new Set(
  `append path pathSegment setPath addPathSegment addPathSegments url uri baseUrl method post put patch delete POST PUT DELETE ${CONTAINER_STEPS}`.split(
    " ",
  ),
);

/** What checks a response or instructs a mock. To read it as a call would keep the whole chain after a request. */
export const CHECKS: ReadonlySet<string> = new Set(
  "andExpect andExpectAll andDo andReturn then thenReturn thenThrow expectStatus expectBody".split(" "),
);

/** Lombok's builder has the name of a request's, API documentation is large, and few beans have an address. */
export const isIdleAnnotation = (name: string, declaration: SyntaxNode | undefined): boolean =>
  name === "Qualifier"
    ? !/Client|Template|Queue|Exchange|Topic|Target/.test(declaration?.text ?? "")
    : /^Builder$|^Api(?!.*Mapping$)/.test(name);

/** Also drops the spaces in `{id : \d+}`, which would make it prose. */
export const unescaped = (text: string): string =>
  text.replace(/\\([\\"'$])/g, "$1").replace(/\{ ?([\w.-]+) ?: ?/g, "{$1:");

/** `getBaseUrl` gives `baseUrl`. */
export const propertyName = (getter: string): string =>
  getter.replace(/^get(\p{Lu})/u, (_, first: string) => first.toLowerCase());

/** The statement `builder.path(x)` is read as `builder = builder.path(x)`. */
export function asBuilderStep(
  call: SyntaxNode,
  partsOf: (call: SyntaxNode) => { owner?: SyntaxNode; name?: SyntaxNode },
): WrittenBinding[] | undefined {
  let [target, isStep] = [call, false];
  for (let parts = partsOf(call); parts.owner; parts = partsOf(target)) {
    const name = parts.name?.text ?? "";
    // A map and a client have these too.
    const isVerb = /^(post|put|patch|delete)$/.test(name);
    target = parts.owner;
    isStep ||=
      BUILDER_STEPS.has(name) &&
      (!isVerb || /(builder|request)$/i.test(target.type === "identifier" ? target.text : ""));
  }
  const isOfLocal = isStep && target.type === "identifier" && (call.scope as Scope | undefined)?.isLocal(target);
  return isOfLocal ? [{ target, value: call }] : undefined;
}

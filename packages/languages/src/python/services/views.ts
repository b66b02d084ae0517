// What handles each method of a view, which may be a function or a class.
import {
  type Ancestor,
  type CodeUnit,
  type Datum,
  type Framework,
  type Handle,
  isOpen,
  type RuleCall,
} from "@vital/model";
import { methodOf, oneOrMore } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";

/** An empty method stands for any. Without a handler, the route is its own. */
export type Handling = readonly [method: string, handler: CodeUnit | undefined];

const DEEPEST = 6;
/** Where these frameworks are indexed, their own classes are still described here. */
const IN_LIBRARY = /(^|\/)(django\/(views|contrib\/auth)|rest_framework)\//;
/** A library's base that handles nothing by itself. */
const EMPTY_BASE =
  /^(|View|(Generic)?APIView|(HTTP)?MethodView|Resource|HTTPEndpoint|RequestHandler|object|ABC|Generic)$|Mixin$/;

/** For a library's base: the methods that it handles, each with the names by which a subclass takes that over. */
const INHERITED: readonly (readonly [base: RegExp, method: string, action?: string])[] = [
  [/^(Template|List|Detail|Form|Create|Update|Delete|Login|Logout|Filter|Password\w+|\w*Archive\w*)View$/, "GET"],
  [/^(Form|Create|Update|Delete|Login|Logout|Password(Change|Reset|ResetConfirm))View$/, "POST"],
  [/^DeleteView$/, "DELETE"],
  [/^List(Create)?APIView$/, "GET", "list"],
  [/^(List)?CreateAPIView$/, "POST", "create"],
  [/^Retrieve\w*APIView$/, "GET", "retrieve"],
  [/^(Retrieve)?Update\w*APIView$/, "PUT", "update"],
  [/^(Retrieve)?Update\w*APIView$/, "PATCH", "partial_update"],
  [/^(Retrieve)?(Update)?DestroyAPIView$/, "DELETE", "destroy"],
];

export const methodsIn = (value: Datum | undefined): string[] => oneOrMore(value).map((method) => methodOf(method));

export const libraryBasesOf = (type: CodeUnit): Ancestor[] =>
  type.ancestors().filter(({ object }) => !object || IN_LIBRARY.test(object.path));

/** A method that the project has written, in this class or in a base. */
export function ownMethod(type: CodeUnit, name: string): CodeUnit | undefined {
  const found = type.datum().member(name);
  const method = found?.kind === "function" ? found.object : undefined;
  return method && (method.path === type.path || !IN_LIBRARY.test(method.path)) ? method : undefined;
}

/** What a library's base handles is the class's own. */
function handlingOfClass(type: CodeUnit): Handling[] {
  const bases = libraryBasesOf(type).map(({ name }) => name);
  const handlers = new Map<string, CodeUnit>();
  for (const [base, method, action] of INHERITED)
    if (bases.some((name) => base.test(name))) handlers.set(method, (action && ownMethod(type, action)) || type);
  for (const verb of VERBS.split(" ")) {
    const method = ownMethod(type, verb);
    if (method) handlers.set(verb.toUpperCase(), method);
  }
  const isUndescribed = (name: string): boolean =>
    !EMPTY_BASE.test(name) && !INHERITED.some(([base]) => base.test(name));
  if (handlers.size === 0 || bases.some(isUndescribed)) handlers.set("", ownMethod(type, "dispatch_request") ?? type);
  return allowedBy(type, [...handlers]);
}

export function allowedBy(type: CodeUnit, all: Handling[]): Handling[] {
  const listed = type.datum().member("http_method_names");
  const allowed = listed?.kind === "list" ? methodsIn(listed) : [""];
  return allowed.includes("") ? all : all.filter(([method]) => !method || allowed.includes(method));
}

/** The class of `Class.as_view()`, with what that was given, under any decorators that are called around it. */
export function classViewIn(view: Datum, depth = 0): Handle | undefined {
  if (view.handle?.type === "as_view") return view.handle;
  const inner = depth < DEEPEST && view.kind !== "list" ? view.items() : [];
  return inner.map((value) => classViewIn(value, depth + 1)).find(Boolean);
}

/** `otherwise` are the methods of a function that is given none. */
export function handlingOf(view: Datum | CodeUnit, methods: Datum | undefined, otherwise: string): Handling[] {
  // A view that a caller gives is served by that call.
  if ("text" in view && isOpen(view.text) && !view.object) return [];
  const [made, actions] = ("text" in view && classViewIn(view)?.held) || [];
  const handler = "text" in view ? (made ?? view).handler() : view;
  const given = methods?.kind === "list" || methods?.kind === "text" ? methodsIn(methods) : methods && [""];
  if (handler?.kind !== "class") return (given ?? [made ? "" : otherwise]).map((method) => [method, handler]);
  if (actions?.kind === "record")
    return actions.entries().map(([verb, { text }]) => [verb.toUpperCase(), ownMethod(handler, text) ?? handler]);
  const all = handlingOfClass(handler);
  if (!given || given.includes("")) return all;
  const handlers = new Map(all);
  return given.flatMap((method): Handling[] => {
    const own = handlers.get(method) ?? handlers.get("");
    return own ? [[method, own]] : [];
  });
}

export function serveAll(call: RuleCall, router: string, paths: string[], all: Handling[], name?: string): void {
  for (const path of paths) for (const [method, handler] of all) call.serve({ router, path, method, handler, name });
}

/** A pattern, because a project may override the method. */
export const classViews: Framework = {
  patterns: [
    [
      /^as_(view|asgi)$/,
      (call) =>
        call.receiver && { type: "as_view", id: "", path: "", held: [call.receiver, ...call.values().slice(0, 1)] },
    ],
  ],
};

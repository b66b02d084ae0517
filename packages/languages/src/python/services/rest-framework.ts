// Django REST framework's routers, and the routes that they make for a viewset.
import {
  type CallArguments,
  type CodeUnit,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
} from "@vital/model";
import { ignored, makes, mountOn } from "../../formulas/rules.ts";
import { QUERIED_MODEL } from "../frameworks/django-views.ts";
import { urlsOf } from "./django.ts";
import { patternsOfRegex } from "./regex-routes.ts";
import { allowedBy, type Handling, libraryBasesOf, methodsIn, ownMethod, serveAll } from "./views.ts";

const ROUTER = "DefaultRouter";

/** Each action, with its method, whether it is for one object, and the library's bases that have it. */
const ACTIONS: readonly (readonly [action: string, method: string, isDetail: boolean, bases: RegExp])[] = [
  ["list", "GET", false, /ModelViewSet$|^ListModelMixin$/],
  ["create", "POST", false, /(?<!ReadOnly)ModelViewSet$|CreateModelMixin$/],
  ["retrieve", "GET", true, /ModelViewSet$|^RetrieveModelMixin$/],
  ["update", "PUT", true, /(?<!ReadOnly)ModelViewSet$|^UpdateModelMixin$/],
  ["partial_update", "PATCH", true, /(?<!ReadOnly)ModelViewSet$|^UpdateModelMixin$/],
  ["destroy", "DELETE", true, /(?<!ReadOnly)ModelViewSet$|^DestroyModelMixin$/],
];

/** A generic view may be mixed in for its action. */
const asMixins = (base: string): string[] =>
  base.endsWith("APIView")
    ? (base.match(/List|Create|Retrieve|Update|Destroy/g) ?? []).map((word) => `${word}ModelMixin`)
    : [base];

function usualActions(viewset: CodeUnit, isDetail: boolean): Handling[] {
  const bases = libraryBasesOf(viewset).flatMap(({ name }) => asMixins(name));
  const all = ACTIONS.filter((row) => row[2] === isDetail).flatMap(([action, method, , inherited]): Handling[] => {
    const own = ownMethod(viewset, action);
    return own || bases.some((name) => inherited.test(name)) ? [[method, own ?? viewset]] : [];
  });
  return allowedBy(viewset, all);
}

interface ExtraAction {
  isDetail: boolean;
  path: string;
  name: string;
  handling: Handling[];
}

function extraActionOf(method: CodeUnit, decorator: CallArguments): ExtraAction {
  const methods = methodsIn(decorator.value(0, "methods"));
  return {
    isDetail: decorator.name === "detail_route" || decorator.value(1, "detail")?.name === "True",
    path: decorator.value(2, "url_path")?.text ?? method.name,
    name: decorator.value(3, "url_name")?.text ?? method.name.replaceAll("_", "-"),
    handling: (methods.length > 0 ? methods : ["GET"]).map((verb) => [verb, method]),
  };
}

function extraActions(viewset: CodeUnit): ExtraAction[] {
  const decorated = viewset.methods().flatMap((method) => method.decorators().map((each) => [method, each] as const));
  const actions = new Map<string | undefined, ExtraAction>();
  for (const [method, decorator] of decorated)
    if (/^(action|detail_route|list_route)$/.test(decorator.name))
      actions.set(method.name, extraActionOf(method, decorator));
  for (const [method, decorator] of decorated)
    actions.get(decorator.value("mapping")?.name)?.handling.push([decorator.name.toUpperCase(), method]);
  return [...actions.values()];
}

function fieldOf(viewset: CodeUnit | undefined, name: string): string | undefined {
  const value = viewset?.datum().member(name);
  return value?.kind === "text" ? value.text : undefined;
}

/** Gives the router of one of its objects, on which drf-extensions registers nested viewsets. */
const register: Rule = (call) => {
  const [router, prefix, given] = [call.self(), call.value(0, "prefix"), call.value(1, "viewset")];
  if (!prefix || !given) return undefined;
  const viewset = given.kind === "class" ? given.object : undefined;
  const lookup = fieldOf(viewset, "lookup_url_kwarg") ?? fieldOf(viewset, "lookup_field") ?? "pk";
  const detail = `(?P<${lookup}>${fieldOf(viewset, "lookup_value_regex") ?? "[^/.]+"})`;
  const basename = call.value(2, "basename", "base_name")?.text ?? given.member(QUERIED_MODEL)?.name.toLowerCase();
  const pathsOf = (...parts: string[]): string[] =>
    patternsOfRegex(joinPaths(prefix.text, ...parts)).map((path) => joinPaths(router.path, path));
  const serve = (parts: string[], handling: Handling[], name: string): void =>
    serveAll(call, router.id, pathsOf(...parts), handling, basename && `${basename}-${name}`);
  // A library's viewset has no object, so the router's own stands for it.
  serve([], viewset ? usualActions(viewset, false) : [["", undefined]], "list");
  serve([detail], viewset ? usualActions(viewset, true) : [["", undefined]], "detail");
  for (const { isDetail, path, name, handling } of viewset ? extraActions(viewset) : [])
    serve(isDetail ? [detail, path] : [path], handling, name);
  return { ...router, path: pathsOf(detail)[0] ?? "" };
};

function nested(call: RuleCall): Handle {
  const [parent, prefix] = [call.value(0, "parent_router")?.handle, call.value(1, "parent_prefix")?.text ?? ""];
  const lookup = `{${call.value("lookup")?.text ?? "parent"}_pk}`;
  return { type: ROUTER, id: call.id, path: joinPaths(parent?.path ?? "", patternsOfRegex(prefix)[0] ?? "", lookup) };
}

export const restFramework: Framework = {
  libraries: ["rest_framework", "rest_framework_nested", "rest_framework_extensions", "rest_framework_bulk", "adrf"],
  paths: /(^|\/)urls(\.py$|\/)/,
  exports: {
    "DefaultRouter SimpleRouter ExtendedDefaultRouter ExtendedSimpleRouter BulkRouter": makes(ROUTER),
    "NestedSimpleRouter NestedDefaultRouter": nested,
    "action detail_route list_route api_view": ignored,
  },
  routers: `${ROUTER} SimpleRouter`,
  namedLike: { [ROUTER]: /router(_?v\d+)?$/i },
  types: {
    [`${ROUTER} SimpleRouter`]: {
      register,
      get_urls: ({ receiver }) => receiver && urlsOf(receiver),
      ".": ({ name, receiver }) =>
        receiver && (name === "urls" ? urlsOf(receiver) : name === "registry" ? receiver : undefined),
      // `router.registry.extend(other.registry)`
      extend: (call) => mountOn(call.self(), "", call.value(0)?.handle?.id ?? "", call),
    },
  },
};

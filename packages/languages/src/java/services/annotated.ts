// Methods whose annotations give them an address. The type around one decides whether it serves that, or requests it.
import {
  bestBy,
  type CallArguments,
  type CodeUnit,
  groupBy,
  joinPaths,
  type Rule,
  type RuleCall,
  settingNamed,
} from "@vital/model";
import { methodOf, oneOrMore, textsIn, verbIn } from "../../formulas/rules.ts";
import { isVerb } from "../../formulas/words.ts";

interface Mapping {
  paths: string[];
  methods: string[];
  /** Whether it is JAX-RS's, whose routes lie under the application's path. */
  isResource?: boolean;
}

export const RESOURCES = "@resources";
export const CONTROLLERS = "@controllers";

const MAPPING = /(?:Get|Post|Put|Patch|Delete|Request)Mapping$|^(?:Get|Post|Put|Patch|Delete|Http)Exchange$/;
const CONTROLLER = /^(Rest|RepositoryRest|BasePathAware)?Controller$/;
const CLIENT = /^(Reactive)?FeignClient$|^(RegisterRest)?Client$/;
const GENERATED_API = /(Api|ApiDelegate|ApiService|Resource)$/;
/** Nothing says that a class is abstract, and one that is has routes only through its subclasses. */
const BASE_CLASS = /^(Abstract|Generic)[A-Z]|^Base[A-Z]|Base(Controller|Resource)?$/;

export const annotationOf = (unit: CodeUnit | undefined, name: RegExp): CallArguments | undefined =>
  unit?.decorators().find((annotation) => name.test(annotation.name));

function pathsIn(annotation: CallArguments | undefined): string[] {
  const named = annotation?.value("value", "path", "url", "uri", "uris");
  const paths = named ? textsIn(named) : (annotation?.values().flatMap(textsIn) ?? []);
  // A URI template may end in a query.
  return paths.length > 0 ? paths.map((path) => path.replace(/\{[?&][\w,*]*\}$/, "")) : [""];
}

function mappingOf(method: CodeUnit): Mapping | undefined {
  for (const annotation of method.decorators()) {
    const { name } = annotation;
    if (name === "RequestLine") {
      const [verb = "", path = ""] = annotation.value(0, "value")?.text.split(" ") ?? [];
      return { paths: [path], methods: [verbIn(verb)] };
    }
    if (isVerb(name) && name === name.toUpperCase())
      return { paths: pathsIn(annotationOf(method, /^Path$/)), methods: [name], isResource: true };
    if (!MAPPING.test(name) && !isVerb(name)) continue;
    const methods = oneOrMore(annotation.value("method")).map((verb) => methodOf(verb));
    return { paths: pathsIn(annotation), methods: methods.length > 0 ? methods : [verbIn(name)] };
  }
  return undefined;
}

const lineOf = (type: CodeUnit): CodeUnit[] => [type, ...type.ancestors().flatMap(({ object }) => object ?? [])];

/** The argument of Spring's `@Controller` is a bean's name. That of Micronaut's is a path. */
export function prefixesOf(type: CodeUnit): string[] {
  for (const each of lineOf(type)) {
    const own = annotationOf(each, /^(RequestMapping|HttpExchange|Path)$/);
    const paths = pathsIn(own ?? annotationOf(each, /^Controller$/));
    if (own || /^[/$]/.test(paths[0] ?? "")) return paths;
  }
  return [""];
}

/** A service's name stands in for a URL that no configuration gives. */
function baseOf(type: CodeUnit): string {
  const client = annotationOf(type, CLIENT);
  const text = (...places: (number | string)[]): string | undefined => client?.value(...places)?.text || undefined;
  if (client?.name === "RegisterRestClient") {
    const key = text("configKey") ?? type.path.replace(/^.*\/main\/\w+\/|\.\w+$/g, "").replaceAll("/", ".");
    return settingNamed(`quarkus.rest-client.${key}.url`, settingNamed(`${key}/mp-rest/url`, text("baseUri")));
  }
  const withScheme = (host: string): string => (/^(\/|\$?\{)|:\/\//.test(host) ? host : `http://${host}`);
  const [name, url] = [text(0, "value", "name", "id", "serviceId"), text("url")];
  const byName = name && (client?.name === "Client" ? withScheme(name) : name.replace(/^(https?:\/\/)?/, "http://"));
  const isUnset = url && byName && !byName.includes("{") && /^\$\{[^:{}]*:?\}$/.test(url);
  const base = isUnset ? url.replace(/:?\}$/, `:${byName}}`) : url ? withScheme(url) : byName;
  return joinPaths(base ?? "", text("path") ?? "");
}

function request(call: RuleCall, type: CodeUnit, { paths, methods }: Mapping): void {
  const [[prefix = ""], base] = [prefixesOf(type), baseOf(type)];
  const path = joinPaths(base, prefix, paths[0] ?? "") || "/";
  // Micronaut's client of `/` calls the application that it is in.
  const isToOwnApp = base.startsWith("/") && annotationOf(type, /^Client$/) ? true : undefined;
  call.request({ method: methods[0] || "GET", path, clients: [type.id], isToOwnApp });
}

/** In Spring, a parameter's regex never matches a slash. */
const inSegments = (path: string): string => path.replace(/(?<!\$)\{(\w+):\.[*+]\}/g, "{$1}");

/** A resource without a path is reached through a method that returns it. */
function serve(call: RuleCall, type: CodeUnit, handler: CodeUnit, { paths, methods, isResource }: Mapping): void {
  const [router, prefixes] = isResource ? [type.id, [""]] : [CONTROLLERS, prefixesOf(type)];
  if (!isResource) call.wire({ is: "mount", parent: "@app", prefix: "", child: CONTROLLERS });
  for (const path of prefixes.flatMap((prefix) => paths.map((own) => joinPaths("/", prefix, own))))
    for (const method of methods) call.serve({ router, path: isResource ? path : inSegments(path), method, handler });
}

const isServer = (type: CodeUnit): boolean =>
  type.kind === "class" && (annotationOf(type, CONTROLLER) !== undefined || !BASE_CLASS.test(type.name));

/** An interface that only declares an API is neither a client nor a server. */
const isClient = (type: CodeUnit, annotation: string): boolean =>
  type.kind === "interface"
    ? annotationOf(type, CLIENT) !== undefined ||
      /Exchange$|^RequestLine$/.test(annotation) ||
      /(Client|Feign|Proxy)$/.test(type.name)
    : annotationOf(type, CLIENT) !== undefined;

/** The methods that have their annotations from a base, whether or not the type overrides them. */
function inheritedBy(type: CodeUnit): [CodeUnit, Mapping][] {
  const declared = lineOf(type)
    .slice(1)
    .flatMap((base) => base.methods().filter((method) => method.parent() === base && mappingOf(method)));
  if (declared.length === 0) return [];
  const byName = groupBy(declared, ({ name }) => name);
  const parameterTypes = ({ id }: CodeUnit): string => id.slice(id.lastIndexOf("("));
  return type.methods().flatMap((method): [CodeUnit, Mapping][] => {
    const own = mappingOf(method);
    if (own) return method.parent() === type ? [] : [[method, own]];
    const fitting = byName.get(method.name)?.filter((base) => base.parameters().length === method.parameters().length);
    const [base] = bestBy(fitting ?? [], (each) => Number(parameterTypes(each) === parameterTypes(method)));
    const mapping = base && mappingOf(base);
    return mapping ? [[method, mapping]] : [];
  });
}

/** An interface that the build generates from an OpenAPI description has a method for each operation. */
function serveOperations(call: RuleCall, type: CodeUnit): void {
  if (!type.ancestors().some(({ name, object }) => !object && GENERATED_API.test(name))) return;
  for (const handler of type.methods().filter((method) => method.kind === "method" && !mappingOf(method)))
    for (const prefix of prefixesOf(type))
      call.serve({ router: "@app", path: joinPaths("/", prefix), operation: handler.name, handler });
}

/** For an annotation that gives a method its address. */
export const onMethod: Rule = (call) => {
  const { owner } = call;
  const [type, mapping] = [owner.parent(), call.isDecorator && owner.kind === "method" && mappingOf(owner)];
  if (!type || !mapping) return;
  if (isClient(type, call.name)) request(call, type, mapping);
  else if (isServer(type)) serve(call, type, owner, mapping);
};

/** For a type that may inherit annotated methods. An inherited request is the type's, as the method is in another file. */
export const onType: Rule = (call) => {
  const type = call.owner;
  const isRequester = annotationOf(type, CLIENT) !== undefined;
  if (!isRequester && !isServer(type)) return;
  // What stands in for a Feign client when it fails serves nothing.
  if (!isRequester && !annotationOf(type, CONTROLLER) && lineOf(type).some((base) => isClient(base, ""))) return;
  const inherited = inheritedBy(type);
  for (const [method, mapping] of inherited) {
    if (isRequester) request(call, type, mapping);
    else if (mapping.isResource || annotationOf(type, CONTROLLER)) serve(call, type, method, mapping);
  }
  if (!isRequester) serveOperations(call, type);
  const hasPath = (): boolean => lineOf(type).some((base) => annotationOf(base, /^Path$/));
  if (!isRequester && hasPath()) {
    call.wire({ is: "mount", parent: RESOURCES, prefix: prefixesOf(type)[0] ?? "", child: type.id });
    call.wire({ is: "mount", parent: "@app", prefix: "", child: RESOURCES });
  }
};

// Spring's, Quarkus's and Micronaut's configuration: a service's name, port and context path, a gateway's routes,
// and the OpenAPI descriptions from which a build generates interfaces.
import { baseName, type Configuration, type Framework, getOrCreate, joinPaths, type Wiring } from "@vital/model";
import { isVerb } from "../../formulas/words.ts";
import { asSettings } from "../../text/wiring/documents.ts";
import { RESOURCES } from "./annotated.ts";

type Values = ReadonlyMap<string, string>;

const NAME = /^(spring|quarkus|micronaut)\.application\.name$/;
const PORT = /^(server|quarkus\.http|micronaut\.server|ktor\.deployment)\.port$/;
const CONTEXT_PATH =
  /^(server\.(servlet\.)?context-?path|spring\.webflux\.base-?path|quarkus\.(http\.root-path|rest(easy)?(-reactive)?\.path)|micronaut\.server\.context-path)$/i;

/** The values under each key that matches, by the rest of their keys. */
function groupsOf(values: [string, string][], start: RegExp): Map<string, Values> {
  const groups = new Map<string, Map<string, string>>();
  for (const [key, value] of values) {
    const [own] = start.exec(key) ?? [];
    if (own) getOrCreate(groups, own, () => new Map()).set(key.slice(own.length + 1), value);
  }
  return groups;
}

const withoutWildcard = (pattern: string): string => pattern.trim().replace(/\/?[*{(].*/s, "");

/** The arguments of each predicate or filter of a name, whether it is written as `Name=a,b` or in full. */
function argumentsOf(route: Values, list: string, name: string): string[] {
  return [...route].flatMap(([key, value]) => {
    if (!key.startsWith(list)) return [];
    if (value.startsWith(`${name}=`)) return value.slice(name.length + 1).split(",");
    return route.get(key.replace(/\.args\..*/, ".name")) === name && key.includes(".args.") ? value : [];
  });
}

function ofGateway(route: Values): Wiring[] {
  const filter = (name: string): string[] => argumentsOf(route, "filters", name).map((value) => value.trim());
  const [[stripped = "0"], [from, to], [added = ""], [set]] = [
    filter("StripPrefix"),
    filter("RewritePath"),
    filter("PrefixPath"),
    filter("SetPath"),
  ];
  return argumentsOf(route, "predicates", "Path").map((pattern) => {
    const prefix = withoutWildcard(pattern);
    const kept = prefix.split("/").filter(Boolean).slice(Number(stripped)).join("/");
    const start = withoutWildcard(from?.replace(/^\^|\/\?.*/g, "") ?? "");
    const rewritten =
      to !== undefined && prefix.startsWith(start)
        ? joinPaths(to.replace(/\$.*/s, ""), prefix.slice(start.length))
        : kept;
    return {
      is: "forward",
      prefix,
      url: joinPaths(route.get("uri") ?? "", added, set ? withoutWildcard(set) : rewritten),
    };
  });
}

function ofZuul(key: string, route: Values, values: Values): Wiring {
  const name = key.slice(key.lastIndexOf(".") + 1);
  const path = withoutWildcard(route.get("path") ?? route.get("") ?? name);
  const url = route.get("url") ?? `http://${route.get("serviceId") ?? route.get("service-id") ?? name}`;
  const isKept = (route.get("stripPrefix") ?? route.get("strip-prefix")) === "false";
  return {
    is: "forward",
    prefix: joinPaths(values.get("zuul.prefix") ?? "", path),
    url: joinPaths(url, isKept ? path : ""),
  };
}

/** A configuration server keeps a file for each service, under that one's name. */
function read({ path, values: all }: Configuration): Wiring[] {
  const values = all();
  const stem = baseName(path).replace(/\.\w+$/, "");
  const service = /^(application|bootstrap|microprofile-config)\b/.test(stem)
    ? undefined
    : stem.replace(/-(dev|prod|local|docker|test|native)\w*$/, "");
  const sameAs = service ? [service] : undefined;
  const own = values.flatMap(([key, value]): Wiring[] => {
    if (CONTEXT_PATH.test(key)) return [{ is: "mount", child: "@app", prefix: value, service }];
    const [, port] = (PORT.test(key) && /(\d+)\}?$/.exec(value)) || [];
    if (port) return [{ is: "name", name: `:${port}`, sameAs }];
    return NAME.test(key) ? [{ is: "name", name: value, sameAs }] : [];
  });
  const byKey = new Map(values);
  // A service of its own does not take the context path of the project beside it.
  const isService = !service && own.some(({ is }) => is === "name");
  return [
    ...own,
    ...(isService ? [{ is: "mount", child: "@app", prefix: "" } as const] : []),
    ...[...groupsOf(values, /^spring\.cloud\.gateway\.(?:[\w.]+\.)?routes\.\d+/).values()].flatMap(ofGateway),
    ...[...groupsOf(values, /^zuul\.routes\.[^.]+/)].map(([key, route]) => ofZuul(key, route, byKey)),
    ...asSettings(
      values.filter(
        ([key]) => !/^(logging|management|eureka|resilience4j|spring\.(jpa|datasource|cloud\.gateway))\./.test(key),
      ),
      service,
    ),
  ];
}

const fieldsOf = (data: unknown): [string, unknown][] => (data && typeof data === "object" ? Object.entries(data) : []);

function readOperations({ documents: [description] }: Configuration): Wiring[] {
  return fieldsOf(new Map(fieldsOf(description)).get("paths")).flatMap(([path, item]) =>
    fieldsOf(item).flatMap(([verb, operation]): Wiring[] => {
      const name = new Map(fieldsOf(operation)).get("operationId");
      return typeof name === "string" && isVerb(verb)
        ? [{ is: "operation", name, method: verb.toUpperCase(), path }]
        : [];
    }),
  );
}

const RESOURCE_SERVLET = /ServletContainer|HttpServlet\w*Dispatcher|JaxrsServlet|\.ws\.rs\./;

const elementsIn = (text: string, tag: string): string[] =>
  text
    .split(`<${tag}>`)
    .slice(1)
    .map((rest) => (rest.split(`</${tag}>`, 1)[0] ?? "").trim());

/** Where `web.xml` puts the servlet of JAX-RS, or Spring's. */
function readServlets({ text: written }: Configuration): Wiring[] {
  const text = written.replace(/<!--[\s\S]*?(?:-->|$)/g, "");
  const servlets = new Map(elementsIn(text, "servlet").map((each) => [elementsIn(each, "servlet-name")[0], each]));
  return elementsIn(text, "servlet-mapping").flatMap((mapping): Wiring[] => {
    const [[name = ""], [pattern = ""]] = [elementsIn(mapping, "servlet-name"), elementsIn(mapping, "url-pattern")];
    const [servlet, prefix] = [servlets.get(name) ?? name, pattern.slice(0, -2)];
    if (!prefix || !pattern.endsWith("/*")) return [];
    if (RESOURCE_SERVLET.test(servlet)) return [{ is: "mount", parent: "@app", child: RESOURCES, prefix }];
    return servlets.size === 1 && servlet.includes("DispatcherServlet") ? [{ is: "mount", child: "@app", prefix }] : [];
  });
}

export const configuration: Framework = {
  configurations: [
    { paths: /(^|\/)WEB-INF\/web\.xml$/, read: readServlets },
    { paths: /(^|\/)src\/main\/.*\.(ya?ml|json)$/, text: /\boperationId"?:/, read: readOperations },
    { paths: /(^|\/)(application|bootstrap|microprofile-config)(-[\w.-]+)?\.(ya?ml|properties)$/, read },
    {
      paths: /(^|\/)(?!application|bootstrap)[^/]+\.(ya?ml|properties)$/,
      text: /^(spring|zuul|eureka)[.:]|^server(\.|:\s+)(servlet|port)/m,
      read,
    },
  ],
};

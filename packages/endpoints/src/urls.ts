// A request's URL, taken apart.

export interface Url {
  /** Without its port. It may have holes. */
  host?: string;
  port?: string;
  /** The names of the holes that stand for its base. */
  bases: string[];
  segments: string[];
}

const WITH_HOST = /^(?:[\w+]*|\{[^{}/]*\}):?\/\/(?:[^/@]*@)?([^/:]*)(?::([^/]*))?(.*)$/s;
/** Dapr's sidecar passes such a request to the service that it names. */
const THROUGH_SIDECAR = /^.*?\/v1\.0\/invoke\/([^/]+)\/method\//;
/** A first segment that stands for more of the base. */
const PREFIX = /^\{[\w.]*?(?:(?:base|context|root)_?(?:path|url)|prefix)\}$/i;
const LOCAL =
  /^(localhost|127\.[\d.]+|0\.0\.0\.0|10\.0\.2\.2|host\.docker\.internal|testserver|test|\[.*)$|\.localhost$/;
const PRIVATE = /\.(local|internal|svc|lan|consul)$|\.svc\.|^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/;

export const isLocal = (host: string): boolean => LOCAL.test(host);

/** Whether anyone could reach it by that name. */
export const isPublic = (host: string): boolean => /\.[a-z\d]+$/.test(host) && !LOCAL.test(host) && !PRIVATE.test(host);

const namesIn = (pattern: string): string[] => [...pattern.matchAll(/\{([^{}]*)\}/g)].map(([, name = ""]) => name);

export function parseUrl(pattern: string): Url {
  // A hole may be a template's `{?query}` too, which then ends the path.
  const plain = pattern
    .replaceAll("{?", "{")
    .replace(/\{([^{}:]*):[^{}]*\}/g, "{$1}")
    .replace(/[?#].*/s, "")
    .replace(THROUGH_SIDECAR, "http://$1/");
  const [, host, port, rest] = WITH_HOST.exec(plain) ?? [];
  const [, base = "", path = ""] = /^((?:\{[^{}]*\}(?::(?:\d+|(?=\{)))?)*)(.*)$/s.exec(rest ?? plain) ?? [];
  const segments = path.split("/").filter((segment) => segment && segment !== "." && segment !== "..");
  const prefixes = segments.splice(0, Number(PREFIX.test(segments[0] ?? "")));
  // What follows a word at the very end is a query.
  const last = segments.pop()?.replace(/(?<=[a-z\d}])(?<!^v)(\{[^{}]*\})+$/i, "");
  return {
    host: host?.toLowerCase(),
    port,
    bases: namesIn((host ?? "") + base + prefixes.join("")),
    segments: [...segments, ...(last ? [last] : [])].map((segment) =>
      segment.replace(/^:(\w+)$/, "{$1}").replace(/^%[sdv]$/, "{}"),
    ),
  };
}

export const isLiteral = (segment: string): boolean => !segment.includes("{");

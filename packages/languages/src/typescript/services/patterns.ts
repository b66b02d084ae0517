// Regular expressions, which may be routes or say how a path is rewritten. As values, they are texts that start with `~`.
import type { Datum } from "@vital/model";

export const regexText = (source: string): string => `~${source}`;

const unescaped = (source: string): string => source.replace(/\\(\W)/g, "$1");

/** The text that an expression matches at the start of a path, if it matches only that. */
export function literalStart(source: string): string | undefined {
  const [, start] = /^~?\^?\(?((?:\\\W|[\w/-])*)\)?\??$/.exec(source) ?? [];
  return start === undefined ? undefined : unescaped(start);
}

/** Hono writes a parameter's pattern in braces after its name, and hapi a star after the name of the rest. */
const withUsualParameters = (path: string): string =>
  path
    .replace(/(?<=\/):(\w+)\{(?!\/|\.:)((?:[^{}]|\{[^{}]*\})*)\}/g, "{$1:$2}")
    .replace(/\{(\w+)\*\d*\}/, "{*$1}")
    .replace(/(?<=\w)\*$/, "/*");

/** The pattern of a route, which may be written as an expression. */
export function routePath({ text }: Datum): string {
  if (!text.startsWith("~")) return withUsualParameters(text);
  const source = text.slice(1).replace(/^\^|(\\\/\?)?\$$/g, "");
  const named = source.replace(
    /\((?:\?<(\w+)>)?([^()]*)\)|\[[^\]]*\][+*]|\\[dw][+*]|\.[+*]/g,
    (whole, name = "", inside) => (/^\.[+*]/.test(inside ?? whole) ? `{*${name}}` : `{${name}}`),
  );
  return unescaped(named);
}

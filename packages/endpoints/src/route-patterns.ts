// The many ways in which frameworks write a route's parameters, read as one.

export type Segment =
  | { is: "literal"; text: string }
  | { is: "parameter"; text: string; isNumber: boolean }
  /** Such as `{name}.json`. */
  | { is: "mixed"; text: string; pattern: RegExp }
  /** Any number of segments. */
  | { is: "rest"; text: string };

const MOST_FORMS = 8;
const BRACED = /\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const NUMBER = /^(int|long|uint\w*|number|\\+d[+*]|\[0-9\][+*])($|:)/;
const ANY_PATH = /^(path|\.[*+]\??)$/;
/** `(/:id)`, `[/{id}]` and `{/:id}`. */
const OPTIONAL_GROUP = /\(([/.][^()]*)\)\??|\[(\/[^[\]]*)\]|\{(\/[^{}]*)\}/;
const OPTIONAL_PARAMETER = /\/\{([^{}/]*)\?\}/;

const braced = (name: string, constraint = "", isOptional = false): string =>
  `{${ANY_PATH.test(constraint) ? "*" : ""}${name}${NUMBER.test(constraint) ? ":int" : ""}${isOptional ? "?" : ""}}`;

function fromBraces(whole: string, inside: string): string {
  if (inside.startsWith("/")) return whole;
  if (inside === "$") return "";
  const [, stars, name = "", dots, rest = ""] =
    /^\??(\*{0,2})\s*([\w.-]*?)(\.\.\.)?\s*([:<=?].*)?$/s.exec(inside) ?? [];
  const constraint = stars || dots ? "path" : rest.replace(/^[:<]\s*|>?\??$/g, "");
  return braced(name, constraint, /^=|\?$/.test(rest) && !ANY_PATH.test(constraint));
}

/** With each parameter as `{name}`, `{name:int}`, `{name?}` or `{*name}`. */
function withBraces(written: string): string {
  return written
    .replace(BRACED, fromBraces)
    .replace(/<(?:(\w+)(?:\([^)]*\))?:)?(\w+)(\.\.)?>/g, (_, kind, name, dots) => braced(name, dots ? "path" : kind))
    .replace(/(?<=^|[/.(-]):(\w+)(?:\(([^/()]*)\)|<(\w+)>)?([?*+])?(?![^{}/]*\})/g, (_, name, pattern, kind, mark) =>
      braced(name, mark === "*" || mark === "+" ? "path" : (pattern ?? kind), mark === "?"),
    )
    .replace(/(?<=^|\/)(?:\*\*|\*(\w+)|\(\.\*\))(?=$|[/)}])|(?<=^|\/)\*$/g, (_, name = "") => `{*${name}}`)
    .replace(/(?<=\/)\*(?=\/)/g, "{}");
}

function withoutOptions(pattern: string): string[] {
  const forms = [pattern];
  for (let index = 0; index < forms.length; ) {
    const form = forms[index] as string;
    const group = OPTIONAL_GROUP.exec(form);
    const [whole, name] = group ?? OPTIONAL_PARAMETER.exec(form) ?? [];
    if (whole === undefined) index++;
    else {
      const kept = group ? (group[1] ?? group[2] ?? group[3] ?? "") : `/{${name}}`;
      const options = forms.length < MOST_FORMS && !kept.startsWith(".") ? [kept, ""] : [""];
      forms.splice(index, 1, ...options.map((option) => form.replace(whole, () => option)));
    }
  }
  return [...new Set(forms)];
}

function toSegment(written: string): Segment {
  const text = written.replace(/:int\}/g, "}");
  if (!written.includes("{")) return { is: "literal", text };
  if (written.startsWith("{*")) return { is: "rest", text };
  if (/^\{[^{}]*\}$/.test(written)) return { is: "parameter", text, isNumber: text !== written };
  const literals = text.split(/\{[^{}]*\}/).map((part) => part.replace(/[^\w]/g, "\\$&"));
  // Each hole stops at the first place where the next literal fits, so matching takes linear time.
  const [first, ...others] = literals;
  const middle = others.slice(0, -1).map((part, index) => `(?=(.+?${part}))\\${index + 1}`);
  return { is: "mixed", text, pattern: new RegExp(`^${first}${middle.join("")}.+${others.at(-1)}$`, "i") };
}

/** Its segments, for each choice of its optional parts. The first has them all. */
export const formsOf = (route: string): Segment[][] =>
  withoutOptions(withBraces(route.replace(/^\/?/, "/"))).map((form) => form.split("/").filter(Boolean).map(toSegment));

export const pathOf = (segments: readonly Segment[]): string => `/${segments.map(({ text }) => text).join("/")}`;

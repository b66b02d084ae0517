// What names and strings suggest, where no type says what they are.
import { remembering } from "@vital/model";

export const VERBS = "get post put patch delete head options";

const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i;

export const isVerb = (text: string): boolean => VERB.test(text);

/** Starts as an absolute path or a URL does, perhaps after an unknown base. */
export const isRooted = (pattern: string): boolean =>
  /^(?:(?:\$?\{[^/]*\})*\/(?![/\s])|(?:\$\{[^:{}]*:)?(?:\/\w|(?:https?|wss?)[\w+]*:\/\/.))/.test(pattern);

/** Like `users/{id}`, and unlike a media type. */
export const isRelativePath = (pattern: string): boolean =>
  /^(?:\{[^/]*\}|[\w-])+\/(?!\s)/.test(pattern) && !/^(application|text|image|multipart|audio|video)\//.test(pattern);

/** Matches a name that has one of `parts` anywhere, or one of `words` as a word, in any of the usual cases. */
function having(parts: string, words: string): RegExp {
  const capitalised = (each: string): string => each.replace(/(?<=^|\|)\w/g, (first) => first.toUpperCase());
  const anywhere = [parts, capitalised(parts), parts.toUpperCase()];
  const alone = [`(?<![a-zA-Z])(?:${words})`, capitalised(words), `(?<![A-Z])(?:${words.toUpperCase()})`];
  return new RegExp(`${anywhere.join("|")}|(?:${alone.join("|")})(?![a-z])`);
}

/** A name that holds an address wherever it is. */
export const ADDRESS = having("url|endpoint|route|topic|queue", "uri|apis?");

/** A name that holds an address, or a part of one, if it is used as one. */
export const ADDRESS_PART =
  /url|uri|endpoint|rout[ei]|topic|queue|api|path|prefix|base|host|addr|channel|subject|exchange|resource|stream|version/i;

export const CLIENT = having("client|http|axios|requests?$|fetch|ajax|stub$|backend|sdk", "api|rest");

export const ROUTER =
  /^(app|application|server|api|srv|mux|rg?|routes?|v\d+)$|router|group$|mux$|blueprint$|(^|_)(bl?p|ns)$/i;

/** What stands in for a server in a test. */
export const STAND_IN = /mock(?!mvc)|nock|intercept|cache|^(responses|respx|server|worker)$/i;

/** The name of a function that may send what it is given. */
export const SENDER = having("request|fetch|publish|produce|subscribe|enqueue", "api|http|ajax|send");

/** In source text: a path in a string, or a word that addresses, clients and routers are named by. */
export const CLUE =
  /["'`}]\/|["'`][\w.:%-]+\/|["'`](?:GET|POST|PUT|PATCH|DELETE)|url|Ur[li]|UR[LI]|(?<![a-z])(?:uri|api)|Api|API|[rR]oute|ROUTE|[eE]ndpoint|ENDPOINT|[tT]opic|TOPIC|[qQ]ueue|QUEUE|[cC]lient|[hH]ttp|axios|[rR]equests\b|\bapp\.|[(,] ?(?:self\.|this\.|\$)?(?:path|resource)\b/g;

const CHECKER = /^(assert|expect|verify|to[A-Z]|should|print|log(?!in|out)|debug|info$|warn|error|fatal)/i;

/** A wrapper of such a name is often given a path with no slash at its start. */
const STARTS_WITH_VERB = /^(get|post|put|patch|delete|do|call)(_?(json|raw|api|form))?$/i;

type Trait = "isAddress" | "isAddressPart" | "isClient" | "isRouter" | "isSender" | "isChecker" | "isVerbLike";

/** The same names come again and again, and a look-up is quicker than the tests. */
export const traitsOf: (name: string) => Record<Trait, boolean> = remembering(50_000, (name: string) => ({
  isAddress: ADDRESS.test(name),
  isAddressPart: ADDRESS_PART.test(name),
  isClient: CLIENT.test(name),
  isRouter: ROUTER.test(name),
  isSender: SENDER.test(name),
  isChecker: CHECKER.test(name),
  isVerbLike: STARTS_WITH_VERB.test(name),
}));

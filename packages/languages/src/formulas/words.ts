// What names and strings suggest, where no type says what they are.

export const VERBS = "get post put patch delete head options";

const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i;

export const isVerb = (text: string): boolean => VERB.test(text);

/** Starts as an absolute path or a URL does, perhaps after an unknown base. */
export const isRooted = (pattern: string): boolean =>
  /^(?:(?:\$?\{[^/]*\})*\/(?![/\s])|(?:\$\{[^:{}]*:)?(?:\/\w|(?:https?|wss?)[\w+]*:\/\/.))/.test(pattern);

/** Like `users/{id}`, and unlike a media type. */
export const isRelativePath = (pattern: string): boolean =>
  /^(?:\{[^/]*\}|[\w-])+\/(?!\s)/.test(pattern) && !/^(application|text|image|multipart|audio|video)\//.test(pattern);

/** A name that holds an address wherever it is. */
export const ADDRESS = /url|uri(?![a-z])|endpoint|route|topic|queue|(?<![a-z])api/i;

/** A name that holds an address, or a part of one, if it is used as one. */
export const ADDRESS_PART =
  /url|uri|endpoint|route|topic|queue|api|path|prefix|base|host|addr|channel|subject|exchange|resource|stream|version/i;

export const CLIENT = /client|http|(?<![a-z])api|api$|axios|requests?$|fetch|ajax|stub$|rest(?![a-z])|backend|sdk/i;

export const ROUTER =
  /^(app|application|server|api|srv|mux|rg?|routes?|v\d+)$|router|group$|mux$|blueprint$|(^|_)(bl?p|ns)$/i;

/** What stands in for a server in a test. */
export const STAND_IN = /mock(?!mvc)|nock|intercept|cache|^(responses|respx|server|worker)$/i;

/** The name of a function that may send what it is given. */
export const SENDER = /request|fetch|publish|produce|subscribe|enqueue|(?<![a-z])(api|http|ajax)|send(?![a-z])/i;

export const isChecker = (name: string): boolean =>
  /^(assert|expect|verify|to[A-Z]|should|print|log(?!in|out)|debug|info$|warn|error|fatal)/i.test(name);

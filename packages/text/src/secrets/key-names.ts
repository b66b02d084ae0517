// Which keys name a secret, and how surely.

export const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** A hint is part of a word. Every key that names a secret has one, so only hints are searched for. */
export const HINT = String.raw`pass(?!ed\b|es\b|ing\b|(?<=  pass)\n)|pw|secret|token|key(?!word|error|s\(\))|cred|auth(?!ent|ors?\b|\.)|salt|psk`;
export const HAS_HINT = new RegExp(HINT, "i");

const WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]/g;
const SECRET_WORD = /(password|passwd|passphrase|passcode|secret|token|credential)s?$|^(pwd?|creds|psk)$|keys?$/;
/** These mean a secret only as a key's last word. */
const SECRET_ENDING = /pass$|pwd$|^(salt|authorization)$/;
const ORDINARY_WORDS = setOf(`monkey monkeys donkey turkey hockey jockey whiskey hotkey hotkeys bypass compass surpass
  overpass underpass lowpass highpass multipass oldpwd jsonwebtoken`);
/** `primary_key` is a column, and `max_tokens` a number. */
const ORDINARY_KINDS = setOf(`primary foreign sort partition unique index cache restore routing public pub hot shortcut
  idempotency topology translation max min num total input output prompt completion design flag feature socket`);
const MAY_BE_ORDINARY = /^(keys?|tokens)$/;
/** nginx's, which take an address. */
const FORWARDING = /^(proxy|fastcgi|uwsgi|grpc)_pass$/;
/** A key that ends in one of these is about a secret, and does not hold it. */
const METADATA_WORDS =
  setOf(`url uri endpoint host port path file filename dir directory location name names ref type kind
  format algorithm alg length len size bits count limit ttl timeout lifetime expiry expires expiration age interval
  seconds minutes hours days header field column prefix pattern regex policy enabled required env provider service
  server manager class method mode version issuer audience scope scopes bindings label placeholder description arn
  chars characters alphabet charset template title hint help message msg error selector suffix`);

/** They may follow the word that says what a key holds: `SECRET_KEY_BASE`, `passwordHex`. */
const SUFFIXES = setOf(`value val str string b base hex bytes data id v prod production dev test staging live local old
  new default confirm confirmation hash plain raw fallback fallbacks`);
/** What makes a key or a token a credential. */
const CREDENTIAL_KINDS = setOf(`api access auth oauth bearer refresh secret private priv signing encryption encrypt
  crypto master license licence client app application admin account consumer subscription deploy ssh hmac aes
  jwt bot personal webhook github gitlab slack stripe aws npm vault`);
/** `forgot_password` and `ERR_PASSWORD` name a text or an action. */
const TOPICS = setOf(`forgot forgotten reset change show hide invalid enter missing is has use require label msg message
  error err hint title field param header pref prop property attr column url route path action type`);
const PASSWORD = /(?:password|passwd|passphrase|passcode|secret)s?$|pass$|pwd$|^(?:pw|psk)$/;

/**
 * What a value must be like to count as a secret. Under a `sure` key, anything that is not plainly harmless; under a
 * `likely` one, a word with digits in it; under a `possible` one, only what looks generated.
 */
export type Suspicion = "sure" | "likely" | "possible";

export const wordsOf = (name: string): string[] => (name.match(WORD) ?? []).map((word) => word.toLowerCase());

export function namesSecret(key: string): boolean {
  if (!HAS_HINT.test(key) || FORWARDING.test(key)) return false;
  if (/(^|[.:])_auth$|basic[-_.]?auth$/i.test(key) || key.endsWith("_AUTH")) return true;
  const words = wordsOf(key);
  if (METADATA_WORDS.has(words.at(-1) ?? "")) return false;
  return words.some((word, index) => {
    const isOrdinaryKind = MAY_BE_ORDINARY.test(word) && ORDINARY_KINDS.has(words[index - 1] ?? "");
    if (isOrdinaryKind || ORDINARY_WORDS.has(word)) return false;
    return SECRET_WORD.test(word) || (index === words.length - 1 && SECRET_ENDING.test(word));
  });
}

/** Code has many more harmless tokens and keys than configuration has, so the same name says less there. */
export function suspicionOf(key: string, isCode: boolean): Suspicion | undefined {
  if (!namesSecret(key)) return undefined;
  const words = wordsOf(key);
  while (words.length > 1 && SUFFIXES.has(words.at(-1) ?? "")) words.pop();
  const [head = "", before = ""] = words.toReversed();
  if (PASSWORD.test(head)) return words.some((word) => TOPICS.has(word)) ? "likely" : "sure";
  const [, glued, noun] = /^(.*)(key|token)s?$/.exec(head) ?? [];
  if (noun && CREDENTIAL_KINDS.has(glued || before)) return "sure";
  const isVariable = !isCode && /^[A-Z\d]+_[A-Z\d_]+$/.test(key);
  if (noun === "key") return isVariable ? "likely" : "possible";
  if (noun || /^(?:credentials?|creds|salt|auth|authorization)$/.test(head)) {
    return isCode || head.endsWith("tokens") ? "likely" : "sure";
  }
  if (isVariable && words[0] === "secret") return "sure";
  if (words.some((word, index) => PASSWORD.test(word) && words[index + 1] === "for")) return "sure";
  return isVariable || /pass|secret|api.?key/i.test(key) ? "likely" : "possible";
}

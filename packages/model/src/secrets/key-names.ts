// Which keys name a secret. In doubt, one does.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Every key that names a secret has one of these, so nothing else need be looked at. */
export const HINT = "pass|pw|secret|token|key|cred|auth|salt|psk";

const HAS_HINT = new RegExp(HINT, "i");
const WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]/g;
const SECRET_WORD = /(password|passwd|passphrase|passcode|secret|token|credential)s?$|^(pwd?|creds|psk)$|keys?$/;
/** These mean a secret only as a key's last word. */
const SECRET_ENDING = /pass$|pwd$|^(salt|authorization)$/;
const ORDINARY_WORDS = setOf(`monkey monkeys donkey turkey hockey jockey whiskey hotkey hotkeys bypass compass surpass
  overpass underpass lowpass highpass multipass oldpwd jsonwebtoken`);
/** `primary_key` is a column, and `max_tokens` a number. */
const ORDINARY_KINDS = setOf(`primary foreign sort partition unique index cache restore routing public pub hot shortcut
  idempotency topology translation max min num total input output prompt completion design`);
const MAY_BE_ORDINARY = /^(keys?|tokens)$/;
/** nginx's, which take an address. */
const FORWARDING = /^(proxy|fastcgi|uwsgi|grpc)_pass$/;
/** A key that ends in one of these is about a secret, and does not hold it. */
const FACTS_ABOUT = setOf(`url uri endpoint host port path file filename dir directory location name names ref type kind
  format algorithm alg length len size bits count limit ttl timeout lifetime expiry expires expiration age interval
  seconds minutes hours days header field column prefix pattern regex policy enabled required env provider service
  server manager class method mode version issuer audience scope scopes bindings label placeholder description arn`);

export function namesSecret(key: string): boolean {
  if (!HAS_HINT.test(key) || FORWARDING.test(key)) return false;
  if (/(^|[.:])_auth$|basic[-_.]?auth$/i.test(key) || key.endsWith("_AUTH")) return true;
  const words = (key.match(WORD) ?? []).map((word) => word.toLowerCase());
  if (FACTS_ABOUT.has(words.at(-1) ?? "")) return false;
  return words.some((word, index) => {
    const isOrdinaryKind = MAY_BE_ORDINARY.test(word) && ORDINARY_KINDS.has(words[index - 1] ?? "");
    if (isOrdinaryKind || ORDINARY_WORDS.has(word)) return false;
    return SECRET_WORD.test(word) || (index === words.length - 1 && SECRET_ENDING.test(word));
  });
}

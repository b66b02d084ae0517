import { codeOf, messageOf, VitalError } from "@vital/model";

const LONGEST_CAUSE = 300;
const UNAVAILABLE = /^(ServiceUnavailable|SessionExpired|ProtocolError|N\/A)$|DatabaseUnavailable/;

type Explain = (url: string, cause: string) => string;

const EXPLANATIONS: [code: RegExp, explain: Explain][] = [
  [
    /Security\.(Unauthorized|AuthenticationRateLimit|CredentialsExpired)/,
    (url, cause) => `Neo4j at ${url} refused the login (${cause}). Check NEO4J_USERNAME and NEO4J_PASSWORD.`,
  ],
  [
    /Security\./,
    (url, cause) => `Neo4j at ${url} refused the work (${cause}). Use a login that may write, and make indexes.`,
  ],
  [/DatabaseNotFound/, (url, cause) => `Neo4j at ${url} lacks the database (${cause}). Check NEO4J_DATABASE.`],
  [
    /SyntaxError/,
    (url, cause) => `Neo4j at ${url} did not understand a statement (${cause}). Vital needs Neo4j 5.26 or later.`,
  ],
  [/Memory/, (url, cause) => `Neo4j at ${url} ran out of memory (${cause}). Raise server.memory.heap.max_size.`],
  [
    UNAVAILABLE,
    (url, cause) =>
      `Cannot reach Neo4j at ${url} (${cause}). Start it, or check the address: its Bolt port, and a +s scheme only if it has TLS.`,
  ],
];
const OTHERWISE: Explain = (url, cause) => `Neo4j at ${url} failed (${cause}). Try again, or see the server's log.`;

/** The driver wraps the one telling sentence in general advice. */
function causeOf(error: unknown): string {
  const message = messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
  const [sentence = ""] = (message.split("Caused by: ").at(-1) ?? "").split(/\.(?:\s|$)|\n/);
  return sentence.slice(0, LONGEST_CAUSE);
}

/** Gives the driver's errors a remedy. */
export function explained(error: unknown, url: string): VitalError {
  const explain = EXPLANATIONS.find(([pattern]) => pattern.test(codeOf(error) ?? ""))?.[1] ?? OTHERWISE;
  return new VitalError("failure", explain(url, causeOf(error)), { cause: error });
}

/** The driver's code for an error that `explained` made. */
export const serverCodeOf = (error: unknown): string => (error instanceof VitalError && codeOf(error.cause)) || "";

/** Asking such a server anything more would only make the user wait again. */
export const isUnavailable = (error: unknown): boolean => UNAVAILABLE.test(serverCodeOf(error));

/** Neo4j gives up a statement that runs into another's changes, even to nodes that it would have passed over. */
export const isOutdated = (error: unknown): boolean => serverCodeOf(error).endsWith("Transaction.Outdated");

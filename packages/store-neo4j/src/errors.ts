import { codeOf, messageOf, VitalError } from "@vital/model";

const MAX_CAUSE_LENGTH = 300;
const BAD_LOGIN = /Security\.(Unauthorized|AuthenticationRateLimit|CredentialsExpired)/;
const UNAVAILABLE = /^(ServiceUnavailable|SessionExpired|ProtocolError|N\/A)$|DatabaseUnavailable/;

const EXPLANATIONS: [code: RegExp, fault: string, remedy: string][] = [
  [BAD_LOGIN, "refused the login", "Check NEO4J_USERNAME and NEO4J_PASSWORD."],
  [/Security\./, "refused the work", "Use a login that may write, and make indexes."],
  [/DatabaseNotFound/, "lacks the database", "Check NEO4J_DATABASE."],
  [/SyntaxError/, "did not understand a statement", "Vital needs Neo4j 5.26 or later."],
  [/Memory/, "ran out of memory", "Raise server.memory.heap.max_size."],
];
const START_IT = "Start it, or check the address: its Bolt port, and a +s scheme only if it has TLS.";

/** The driver wraps the one useful sentence in general advice. */
function causeOf(error: unknown): string {
  const message = messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
  const [sentence = ""] = (message.split("Caused by: ").at(-1) ?? "").split(/\.(?:\s|$)|\n/);
  return sentence.slice(0, MAX_CAUSE_LENGTH);
}

/** Gives the driver's errors a remedy. */
export function withRemedy(error: unknown, url: string): VitalError {
  const code = codeOf(error) ?? "";
  const [, fault = "failed", remedy = "Try again, or see the server's log."] =
    EXPLANATIONS.find(([pattern]) => pattern.test(code)) ?? [];
  const message = UNAVAILABLE.test(code)
    ? `Cannot reach Neo4j at ${url} (${causeOf(error)}). ${START_IT}`
    : `Neo4j at ${url} ${fault} (${causeOf(error)}). ${remedy}`;
  return new VitalError("failure", message, { cause: error });
}

/** The driver's code for an error that `withRemedy` made. */
export const serverCodeOf = (error: unknown): string => (error instanceof VitalError && codeOf(error.cause)) || "";

/** Asking such a server anything more would only make the user wait again. */
export const isUnavailable = (error: unknown): boolean => UNAVAILABLE.test(serverCodeOf(error));

/** Neo4j aborts a statement that meets another's changes, even to nodes that it would have skipped. Takes the driver's own error. */
export const isOutdated = (error: unknown): boolean => codeOf(error)?.endsWith("Transaction.Outdated") ?? false;

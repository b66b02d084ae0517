// Prose and configuration keep their search terms apart from code's, so that neither changes what the other finds.
import type { ObjectKind } from "./graph.ts";

/** Starts each term of a text file, and alone is a term of each of its objects, by which they are counted. */
export const TEXT_MARK = "¶";

/** `text` is every file that no grammar reads. */
export type Realm = "code" | "text";

export const TEXT_KINDS: readonly ObjectKind[] = ["section", "text"];

export const isPassage = ({ kind }: { kind: ObjectKind }): boolean => TEXT_KINDS.includes(kind);

/** Unlike `isPassage`, this also knows a text file's module. */
export const realmOf = ({ terms }: { terms: string }): Realm => (terms.startsWith(TEXT_MARK) ? "text" : "code");

/** As a store keeps it. */
export const termIn = (realm: Realm, term: string): string => (realm === "text" ? TEXT_MARK + term : term);

export const termsIn = (realm: Realm, terms: string[]): string[] => terms.map((term) => termIn(realm, term));

/** An object's terms, as `termsOf` gave them. */
export function ownTerms(object: { terms: string }): string[] {
  const terms = object.terms.split(" ");
  return realmOf(object) === "code" ? terms : terms.slice(1).map((term) => term.slice(TEXT_MARK.length));
}

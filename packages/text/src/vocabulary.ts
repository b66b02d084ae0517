import { distinct, type Realm, type Snapshot, sum, TEXT_MARK, termIn, termsIn } from "@vital/model";

/** What a store knows of some terms, in one realm. */
export interface Vocabulary {
  /** How many objects hold each term. One that none holds is left out. */
  counts: Map<string, number>;
  objects: number;
}

export type Vocabularies = Record<Realm, Vocabulary>;

/** `textTerms` are those of them that are counted in text too. */
export async function vocabulariesOf(terms: string[], snapshot: Snapshot, textTerms = terms): Promise<Vocabularies> {
  const wanted = distinct(terms);
  const [counted, repos] = await Promise.all([
    snapshot.termCounts([TEXT_MARK, ...wanted, ...termsIn("text", distinct(textTerms))]),
    snapshot.repos(),
  ]);
  const countsIn = (realm: Realm): Map<string, number> =>
    new Map(wanted.map((term) => [term, counted.get(termIn(realm, term)) ?? 0] as const).filter(([, count]) => count));
  const textObjects = counted.get(TEXT_MARK) ?? 0;
  return {
    code: { counts: countsIn("code"), objects: sum(repos.map(({ objects }) => objects)) - textObjects },
    text: { counts: countsIn("text"), objects: textObjects },
  };
}

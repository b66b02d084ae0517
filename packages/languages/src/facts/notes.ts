import { getOrCreate } from "@vital/model";

/** Gives each scope or file a table of its own, for what only one language needs to remember. */
export function notesOn<Holder extends object, Note>(): (holder: Holder) => Map<string, Note> {
  const tables = new WeakMap<Holder, Map<string, Note>>();
  return (holder) => {
    const table = tables.get(holder) ?? new Map<string, Note>();
    tables.set(holder, table);
    return table;
  };
}

/** Works out each answer once for each holder. Equal expressions that are one object are stored and resolved once. */
export function onceFor<Holder extends object, Answer>(
  find: (holder: Holder, key: string) => Answer,
): (holder: Holder, key: string) => Answer {
  const answersOf = notesOn<Holder, Answer>();
  return (holder, key) => getOrCreate(answersOf(holder), key, () => find(holder, key));
}

/** Gives each scope or file a table of its own, for what only one language needs to remember. */
export function notesOn<Holder extends object, Note>(): (holder: Holder) => Map<string, Note> {
  const tables = new WeakMap<Holder, Map<string, Note>>();
  return (holder) => {
    const table = tables.get(holder) ?? new Map<string, Note>();
    tables.set(holder, table);
    return table;
  };
}

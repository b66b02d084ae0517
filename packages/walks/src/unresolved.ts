import {
  compareText,
  distinct,
  type GraphObject,
  groupBy,
  type Snapshot,
  sum,
  type Unresolved,
  type UnresolvedCall,
} from "@vital/model";

const MOST_COUNTED = 2000;
const CALLERS_LISTED = 10;

export interface Counted {
  unresolved: Unresolved;
  cut: string[];
}

/** The calls that have no edge, but the name by which one of these objects is called. */
export async function unresolvedNamedLike(objects: GraphObject[], snapshot: Snapshot): Promise<Counted> {
  const called = objects.filter(({ kind }) => kind !== "module");
  const names = distinct(
    called.flatMap(({ name, kind }) => name.split(".").at(kind === "constructor" ? -2 : -1) ?? []),
  );
  return counted(await snapshot.unresolvedNamed(names, { limit: MOST_COUNTED }), ({ name }) => name);
}

export async function unresolvedMadeBy(objects: GraphObject[], snapshot: Snapshot): Promise<Counted> {
  const ids = objects.map(({ id }) => id);
  return counted(await snapshot.unresolvedFrom(ids, MOST_COUNTED), ({ from }) => from);
}

function counted(calls: UnresolvedCall[], limitedBy: (call: UnresolvedCall) => string): Counted {
  const isCut = [...groupBy(calls, limitedBy).values()].some(({ length }) => length === MOST_COUNTED);
  const inOrder = calls.toSorted((a, b) => compareText(a.from, b.from) || compareText(a.name, b.name));
  return {
    unresolved: { count: sum(calls.map(({ lines }) => lines.length)), calls: inOrder.slice(0, CALLERS_LISTED) },
    cut: isCut ? ["There are more unresolved calls than were counted."] : [],
  };
}

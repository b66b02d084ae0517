import { type CallFormula, type Formula, type FormulaEntry, SPREAD } from "@vital/model";
import { type Frame, type Given, type Interpretation, type Item, isKnown, item, unknown } from "./item.ts";

/** Each part is evaluated when it is asked for, since a part that has choices multiplies the runs. */
export function recordItem(entries: readonly FormulaEntry[], frame: Frame, run: Interpretation): Item {
  function member(name: string): Item | undefined {
    let unsure: Item | undefined;
    for (let index = entries.length - 1; index >= 0; index--) {
      const [key, formula] = entries[index] as FormulaEntry;
      if (key === name) return run.value(formula, frame);
      const spread = key === SPREAD ? run.nested(() => run.value(formula, frame).member(name), undefined) : undefined;
      if (spread && isKnown(spread)) return spread;
      // What nobody can give later is taken to lack it.
      if (spread?.isOpen) unsure ??= spread;
    }
    return unsure;
  }
  const all = (): [string, Item][] =>
    entries.flatMap(([key, formula]): [string, Item][] =>
      key === SPREAD ? run.nested(() => run.value(formula, frame).entries(), []) : [[key, run.value(formula, frame)]],
    );
  return item({ kind: "record", member, entries: all });
}

export const itemsOf = (formulas: readonly Formula[], frame: Frame, run: Interpretation): Item[] =>
  formulas.flatMap((formula) => {
    const value = run.value(formula, frame);
    return formula[0] === "spread" && value.kind === "list" ? run.nested(value.items, []) : value;
  });

const present = (value: Item | undefined): Item | undefined => (value?.kind === "nothing" ? undefined : value);

/** Each wrapper asks for its caller's arguments many times, which would multiply with every level. */
function oncePerRun<T>(compute: () => T, run: Interpretation): () => T {
  let last: { value: T; token: object; hasChoices: boolean } | undefined;
  return () => {
    const { choices } = run;
    const { asked, token } = choices;
    if (last?.token !== token) last = { value: compute(), token, hasChoices: choices.asked !== asked };
    else if (last.hasChoices) choices.asked++;
    return last.value;
  };
}

export function givenTo(call: CallFormula, frame: Frame, run: Interpretation): Given {
  const { callee, values: written, named = [], typeArguments = [] } = call;
  const keywords = recordItem(named, frame, run);
  const known: (() => Item)[] = [];
  const valueAt = (index: number): Item => {
    known[index] ??= oncePerRun(() => run.value(written[index] as Formula, frame), run);
    return known[index]();
  };
  const values = oncePerRun(
    () =>
      written.flatMap(([form], index) => {
        const value = valueAt(index);
        return form === "spread" && value.kind === "list" ? run.nested(value.items, []) : value;
      }),
    run,
  );
  const spread = written.findIndex(([form]) => form === "spread");
  function at(index: number): Item | undefined {
    if (spread >= 0 && (index < 0 || index >= spread)) return values().at(index);
    return written.at(index) && valueAt(index < 0 ? written.length + index : index);
  }
  const recordAt = (formula: Formula): Item | undefined => {
    const value = formula[0] === "text" || formula[0] === "join" ? undefined : valueAt(written.indexOf(formula));
    return value?.kind === "record" || value?.instance?.given ? value : undefined;
  };
  return {
    name: callee[0] === "member" ? callee[2] : callee[0] === "name" ? callee[1] : "",
    count: written.length + named.length,
    value: (...places) =>
      firstFound(places, (place) => (typeof place === "number" ? at(place) : keywords.member(place))),
    option: (...names) =>
      firstFound(names, keywords.member) ??
      firstFound(written, (formula) => {
        const record = recordAt(formula);
        return record && firstFound(names, record.member);
      }),
    values,
    named: keywords.entries,
    typeArguments: () => typeArguments.map((type) => run.value(type, frame)),
  };
}

function firstFound<T>(places: readonly T[], find: (place: T) => Item | undefined): Item | undefined {
  for (const place of places) {
    const found = present(find(place));
    if (found) return found;
  }
  return undefined;
}

const NO_KEYWORDS = { name: "", option: (): undefined => undefined, named: (): [] => [], typeArguments: (): [] => [] };

export const givenAs = (values: Item[]): Given => ({
  ...NO_KEYWORDS,
  count: values.length,
  value: (...places) => firstFound(places, (place) => (typeof place === "number" ? values.at(place) : undefined)),
  values: () => values,
});

/** For a call whose arguments were not worth keeping. */
export const UNKNOWN_ARGUMENTS: Given = {
  ...NO_KEYWORDS,
  count: undefined,
  value: (...places) => unknown(places.find((place) => typeof place === "string")),
  values: () => [],
};

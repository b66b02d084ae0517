import { builtIn, type Expression, functionOf, overloads, UNKNOWN } from "@vital/model";
import { generic, gives, iterableOf, K, methods, T, takes, U, V } from "../../facts/built-ins.ts";
import { exactly, type Library } from "../../facts/libraries.ts";
import { extensionKey } from "../../facts/names.ts";
import { arrayOf, listOf, sequenceOf } from "./types.ts";

function ofSequence(method: Expression): Expression {
  if (method[0] === "overloads") return overloads(method[1].map(ofSequence));
  return method[0] === "function" ? functionOf({ ...method[1], receiver: sequenceOf(T) }) : method;
}

/** Makes methods extensions of any sequence of `T`, so that an application's own of the same name compete with them. */
export const operators = (table: Record<string, Expression>): Record<string, Expression> =>
  Object.fromEntries(
    Object.entries(table).map(([keys, method]) => [keys.split(" ").map(extensionKey).join(" "), ofSequence(method)]),
  );

/** An operator that takes a function for each item's key, and maybe one for its value. A comparer may follow either. */
const byKey = (result: (key: Expression, value: Expression) => Expression): Expression =>
  overloads([
    exactly([takes([T], K)], result(K, T), [K]),
    exactly([takes([T], K), builtIn("StringComparer")], result(K, T), [K]),
    exactly([takes([T], K), takes([T], V)], result(K, V), [K, V]),
    exactly([takes([T], K), takes([T], V), UNKNOWN], result(K, V), [K, V]),
  ]);

export const linq: Library = {
  values: operators({
    [methods(
      "Where OrderBy OrderByDescending ThenBy ThenByDescending Order OrderDescending Distinct DistinctBy Skip Take SkipWhile TakeWhile SkipLast TakeLast Concat Union Except Intersect Reverse Append Prepend DefaultIfEmpty AsEnumerable AsQueryable AsAsyncEnumerable ToAsyncEnumerable AsParallel WithCancellation ConfigureAwait",
    )]: takes([takes([T]), UNKNOWN], sequenceOf(T)),
    [methods(
      "First FirstOrDefault Single SingleOrDefault Last LastOrDefault ElementAt ElementAtOrDefault MinBy MaxBy",
    )]: takes([takes([T]), UNKNOWN], T),
    [methods("Any All Count LongCount Sum Min Max Average")]: takes([takes([T])]),
    [methods("ToList ToImmutableList")]: gives(listOf(T)),
    [methods("ToHashSet ToImmutableArray")]: takes([UNKNOWN], builtIn("IList", T)),
    "ToArray()": gives(arrayOf(T)),
    "Select()": generic([takes([T], U)], sequenceOf(U)),
    "SelectMany()": overloads([
      exactly([takes([T], iterableOf(U))], sequenceOf(U), [U]),
      exactly([takes([T], iterableOf(V)), takes([T, V], U)], sequenceOf(U), [U, V]),
    ]),
    [methods("OfType Cast")]: generic([], sequenceOf(U)),
    "Chunk()": takes([UNKNOWN], sequenceOf(arrayOf(T))),
    "GroupBy()": byKey((key, value) => sequenceOf(builtIn("IGrouping", key, value))),
    "ToDictionary() ToFrozenDictionary()": byKey((key, value) => builtIn("Dictionary", key, value)),
    "ToLookup()": byKey((key, value) => builtIn("Dictionary", key, sequenceOf(value))),
    "Join()": exactly([iterableOf(V), takes([T]), takes([V]), takes([T, V], U)], sequenceOf(U), [U, V]),
  }),
};

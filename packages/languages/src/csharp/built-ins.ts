import {
  builtIn,
  declared,
  type Expression,
  functionOf,
  overloads,
  PROTOCOL,
  type Surface,
  selfOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { gathers, generic, gives, iterableOf, K, methods, T, takes, U, V } from "../facts/built-ins.ts";

import { describeLibraries, exactly, type Library, methodsOfAnyReceiver } from "../facts/libraries.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { QUERY_OPERATORS } from "./frameworks/entity-framework.ts";
import { arrayOf, sequenceOf, taskOf } from "./frameworks/types.ts";

const { element, item, awaited, call, construct, converts } = PROTOCOL;
export const [STRING, BOOL, INT] = [builtIn("string"), builtIn("bool"), builtIn("int")];
const pairOf = (key: Expression, value: Expression): Expression => builtIn("KeyValuePair", key, value);

/** An operator that takes a function for each item's key, and maybe one for its value. A comparer may follow either. */
const byKey = (result: (key: Expression, value: Expression) => Expression): Expression =>
  overloads([
    exactly([takes([T], K)], result(K, T), [K]),
    exactly([takes([T], K), builtIn("StringComparer")], result(K, T), [K]),
    exactly([takes([T], K), takes([T], V)], result(K, V), [K, V]),
    exactly([takes([T], K), takes([T], V), UNKNOWN], result(K, V), [K, V]),
  ]);

/** Each widens to those after it. */
const NUMBERS = ["byte Byte", "short Int16", "int Int32", "long Int64", "float Single", "double Double"];

const numbers = NUMBERS.map((names, index) => {
  const wider = NUMBERS.slice(index + 1).map((other) => builtIn(other.split(" ")[0] ?? ""));
  return [names, { isSealed: true, members: { [converts]: union(wider) } }] as const;
});

const STANDARD: Library = {
  types: {
    "object Object": {
      members: {
        "ToString()": gives(STRING),
        "Equals()": gives(BOOL),
        "GetHashCode()": gives(INT),
        "GetType()": gives(builtIn("Type")),
      },
    },
    ...Object.fromEntries(numbers),
    "bool Boolean": { isSealed: true },
    "char Char": { isSealed: true },
    "string String": {
      isSealed: true,
      members: {
        [methods(
          "Trim TrimStart TrimEnd Substring Replace ToLower ToUpper ToLowerInvariant ToUpperInvariant Format Join Concat",
        )]: gives(STRING),
        "AsSpan()": gives(builtIn("ReadOnlySpan", builtIn("char"))),
        "Split()": gives(arrayOf(STRING)),
        ".Length": INT,
      },
    },
    "IEnumerable IAsyncEnumerable IQueryable IOrderedEnumerable IOrderedQueryable": {
      typeParameters: [T],
      members: {
        [element]: T,
        [methods(
          "Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip Take SkipWhile TakeWhile Concat Union Except Reverse Append Prepend AsEnumerable AsQueryable AsAsyncEnumerable ToAsyncEnumerable AsParallel WithCancellation ConfigureAwait Intersect DefaultIfEmpty SkipLast TakeLast Order OrderDescending FindAll GetRange AsReadOnly",
        )]: takes([takes([T])], sequenceOf(T)),
        [methods(
          "First FirstOrDefault Single SingleOrDefault Last LastOrDefault ElementAt ElementAtOrDefault FindLast MinBy MaxBy Find",
        )]: takes([takes([T])], T),
        [methods("Any All Count LongCount FindIndex TrueForAll Sum Min Max Average ForEach RemoveAll Exists")]: takes([
          takes([T]),
        ]),
        [methods("ToList ToHashSet ToImmutableList ToImmutableArray")]: gives(builtIn("List", T)),
        "ToArray()": gives(arrayOf(T)),
        "Select()": generic([takes([T], U)], sequenceOf(U)),
        "SelectMany()": generic([takes([T], iterableOf(U))], sequenceOf(U)),
        [methods("OfType Cast")]: generic([], sequenceOf(U)),
        "ConvertAll()": generic([takes([T], U)], builtIn("List", U)),
        "Sort()": takes([takes([T, T])]),
        "Chunk()": gives(sequenceOf(arrayOf(T))),
        "GetEnumerator() GetAsyncEnumerator()": gives(builtIn("IEnumerator", T)),
        "GroupBy()": byKey((key, value) => sequenceOf(builtIn("IGrouping", key, value))),
        "ToDictionary() ToFrozenDictionary()": byKey((key, value) => builtIn("Dictionary", key, value)),
        "ToLookup()": byKey((key, value) => builtIn("Dictionary", key, sequenceOf(value))),
        "Join()": exactly([iterableOf(V), takes([T]), takes([V]), takes([T, V], U)], sequenceOf(U), [U, V]),
        ...QUERY_OPERATORS,
      },
    },
    "List IList ICollection IReadOnlyList IReadOnlyCollection Collection ReadOnlyCollection ObservableCollection HashSet ISet SortedSet Queue Stack ConcurrentQueue ConcurrentBag IReadOnlySet IImmutableList ImmutableHashSet LinkedList BlockingCollection ImmutableArray ImmutableList Span ReadOnlySpan":
      {
        typeParameters: [T],
        extends: [sequenceOf(T)],
        members: {
          [item]: T,
          [methods("Pop Peek Dequeue")]: gives(T),
          [methods("TryDequeue TryPeek TryPop TryTake")]: takes([T]),
          ".Count .Length": INT,
        },
      },
    "[]": { typeParameters: [T], extends: [builtIn("List", T)], isSealed: true, members: { [item]: T } },
    "Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary ImmutableDictionary FrozenDictionary":
      {
        typeParameters: [K, V],
        extends: [sequenceOf(pairOf(K, V))],
        members: {
          [item]: V,
          ".Keys": sequenceOf(K),
          ".Values": sequenceOf(V),
          [methods("TryGetValue TryRemove Remove")]: takes([K, V], BOOL),
          [methods("GetOrAdd GetValueOrDefault")]: takes([K, takes([K])], V),
        },
      },
    KeyValuePair: { typeParameters: [K, V], members: { ".Key 0": K, ".Value 1": V } },
    "Task ValueTask": {
      typeParameters: [T],
      members: {
        [`${awaited} .Result`]: T,
        [methods("ConfigureAwait GetAwaiter AsTask")]: gives(selfOf(declared("Task"))),
        "GetResult()": gives(T),
        "FromResult()": generic([U], builtIn("Task", U)),
        "Run()": generic([takes([], union([taskOf(U), U])), UNKNOWN], taskOf(U)),
        "WaitAsync()": gives(selfOf(declared("Task"))),
        "WhenAll()": gathers(union([iterableOf(taskOf(U)), taskOf(U)]), taskOf(arrayOf(U))),
      },
    },
    TaskCompletionSource: { typeParameters: [T], members: { ".Task": taskOf(T) } },
    "Lazy ThreadLocal AsyncLocal": {
      typeParameters: [T],
      members: { [construct]: takes([takes([], T)]), ".Value": T },
    },
    IGrouping: { typeParameters: [K, T], extends: [sequenceOf(T)], members: { ".Key": K } },
    "IEnumerator IAsyncEnumerator": { typeParameters: [T], members: { ".Current": T } },
    EventHandler: { typeParameters: [T], members: { [call]: takes([builtIn("object"), T]) } },
  },
  values: {
    "Array:Empty() Enumerable:Empty()": generic([], sequenceOf(U)),
    "Array:Find() Array:FindIndex() Array:Exists() Array:ForEach() Parallel:ForEach() Parallel:ForEachAsync()":
      functionOf({
        typeParameters: [U],
        parameters: [iterableOf(U), takes([U])],
        isVariadic: true,
        returns: U,
      }),
  },
};

const LIBRARIES = [STANDARD, ...FRAMEWORKS];

export const builtIns = (): Surface => describeLibraries(LIBRARIES);

export const orOfAnyReceiver = methodsOfAnyReceiver(LIBRARIES);

const VALUES = new Set(LIBRARIES.flatMap(({ values = {} }) => Object.keys(values).flatMap((keys) => keys.split(" "))));

export const isBuiltInValue = (key: string): boolean => VALUES.has(key);

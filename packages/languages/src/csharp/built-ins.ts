import {
  builtIn,
  declared,
  type Expression,
  functionOf,
  PROTOCOL,
  type Surface,
  selfOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { gathers, generic, gives, iterableOf, K, methods, T, takes, U, V } from "../facts/built-ins.ts";

import { describeLibraries, type Library, methodsOfAnyReceiver, valueTest } from "../facts/libraries.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { arrayOf, listOf, SELF, sequenceOf, taskOf } from "./frameworks/types.ts";

const { element, item, awaited, call, construct, converts } = PROTOCOL;
export const [STRING, BOOL, INT] = [builtIn("string"), builtIn("bool"), builtIn("int")];
const CHARACTERS = builtIn("ReadOnlySpan", builtIn("char"));
const pairOf = (key: Expression, value: Expression): Expression => builtIn("KeyValuePair", key, value);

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
        [converts]: CHARACTERS,
        "AsSpan()": gives(CHARACTERS),
        "Split()": gives(arrayOf(STRING)),
        ".Length": INT,
      },
    },
    "IEnumerable IAsyncEnumerable IQueryable IOrderedEnumerable IOrderedQueryable": {
      typeParameters: [T],
      members: { [element]: T, "GetEnumerator() GetAsyncEnumerator()": gives(builtIn("IEnumerator", T)) },
    },
    "IList ICollection IReadOnlyList IReadOnlyCollection Collection ReadOnlyCollection ObservableCollection HashSet ISet SortedSet Queue Stack ConcurrentQueue ConcurrentBag IReadOnlySet IImmutableList ImmutableHashSet LinkedList BlockingCollection ImmutableArray":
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
    "Span ReadOnlySpan": {
      typeParameters: [T],
      members: { [`${element} ${item}`]: T, ".Length": INT, "Slice() Trim()": gives(SELF) },
    },
    "List ImmutableList": {
      typeParameters: [T],
      extends: [builtIn("IList", T)],
      members: {
        [methods("Find FindLast")]: takes([takes([T])], T),
        [methods("FindAll GetRange AsReadOnly")]: takes([takes([T])], listOf(T)),
        [methods("FindIndex TrueForAll ForEach RemoveAll Exists")]: takes([takes([T])]),
        "ConvertAll()": generic([takes([T], U)], listOf(U)),
        "Sort()": takes([takes([T, T])]),
      },
    },
    "[]": {
      typeParameters: [T],
      extends: [builtIn("IList", T)],
      isSealed: true,
      members: { [item]: T, [converts]: builtIn("Span", T), "AsSpan()": gives(builtIn("Span", T)) },
    },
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
    Tuple: {
      typeParameters: [K, V, T],
      members: { [construct]: takes([K, V, T]), ".Item1 0": K, ".Item2 1": V, ".Item3 2": T },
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

export const isBuiltInValue = valueTest(LIBRARIES);

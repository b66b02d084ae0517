import { builtIn, declared, type Expression, PROTOCOL, type Surface, selfOf, UNKNOWN, union } from "@vital/model";
import { describeBuiltIns, generic, gives, iterableOf, K, methods, T, takes, U, V } from "../facts/built-ins.ts";

const { element, item, awaited, converts } = PROTOCOL;
export const [STRING, BOOL, INT] = [builtIn("string"), builtIn("bool"), builtIn("int")];
const sequenceOf = (type: Expression): Expression => builtIn("IEnumerable", type);
const pairOf = (key: Expression, value: Expression): Expression => builtIn("KeyValuePair", key, value);
export const arrayOf = (type: Expression): Expression => builtIn("[]", type);

/** Each widens to those after it. */
const NUMBERS = ["byte Byte", "short Int16", "int Int32", "long Int64", "float Single", "double Double"];

const numbers = NUMBERS.map((names, index) => {
  const wider = NUMBERS.slice(index + 1).map((other) => builtIn(other.split(" ")[0] ?? ""));
  return [names, { isSealed: true, members: { [converts]: union(wider) } }] as const;
});

export const builtIns = (): Surface =>
  describeBuiltIns({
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
        [methods("Trim TrimStart TrimEnd Substring Replace ToLower ToUpper ToLowerInvariant Format Join Concat")]:
          gives(STRING),
        "Split()": gives(arrayOf(STRING)),
        ".Length": INT,
      },
    },
    "IEnumerable IAsyncEnumerable IQueryable IOrderedEnumerable": {
      typeParameters: [T],
      members: {
        [element]: T,
        [methods(
          "Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip Take SkipWhile TakeWhile Concat Union Except Reverse Append Prepend AsEnumerable",
        )]: takes([takes([T])], sequenceOf(T)),
        [methods("First FirstOrDefault Single SingleOrDefault Last LastOrDefault ElementAt MinBy MaxBy Find")]: takes(
          [takes([T])],
          T,
        ),
        [methods("Any All Count Sum Min Max Average ForEach RemoveAll Exists")]: takes([takes([T])]),
        [methods("ToList ToHashSet ToImmutableList ToImmutableArray")]: gives(builtIn("List", T)),
        "ToArray()": gives(arrayOf(T)),
        "Select()": generic([takes([T], U)], sequenceOf(U)),
        "SelectMany()": generic([takes([T], iterableOf(U))], sequenceOf(U)),
        [methods("OfType Cast")]: generic([], sequenceOf(U)),
        "GroupBy()": takes([takes([T])], sequenceOf(sequenceOf(T))),
        "ToDictionary()": takes([takes([T]), takes([T])]),
      },
    },
    "List IList ICollection IReadOnlyList IReadOnlyCollection Collection ReadOnlyCollection ObservableCollection HashSet ISet SortedSet Queue Stack ConcurrentQueue ConcurrentBag ImmutableArray ImmutableList Span ReadOnlySpan":
      {
        typeParameters: [T],
        extends: [sequenceOf(T)],
        members: { [item]: T, [methods("Pop Peek Dequeue")]: gives(T), ".Count .Length": INT },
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
        "Run()": generic([takes([], U), UNKNOWN], builtIn("Task", U)),
      },
    },
    "Lazy ThreadLocal AsyncLocal IOptions IOptionsSnapshot": { typeParameters: [T], members: { ".Value": T } },
  });

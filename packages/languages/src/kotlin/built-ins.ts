// Kotlin's own library is mostly extensions of Java's types.
import { builtIn, type Expression, functionOf, overloads, PROTOCOL, type Surface, UNKNOWN } from "@vital/model";
import { gathers, generic, gives, iterableOf, K, methods, T, takes, U, V } from "../facts/built-ins.ts";
import { describeLibraries, type Library, methodsOfAnyReceiver, valueTest } from "../facts/libraries.ts";
import { variableKey } from "../facts/names.ts";
import { FRAMEWORKS as JAVA_FRAMEWORKS } from "../java/frameworks/all.ts";
import { endsWith, listOf, OTHER_BASES } from "../java/frameworks/types.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { extension, extensions, withReceiver } from "./frameworks/signatures.ts";

/** What Java calls each type. */
export const JAVA_NAMES: ReadonlyMap<string, string> = new Map([
  ...["Int", "Long", "Short", "Byte", "Float", "Double", "Boolean", "Char"].map(
    (name) => [name, name.toLowerCase()] as const,
  ),
  ...["Iterable", "Iterator", "Collection", "List", "Set", "Map"].map((name) => [`Mutable${name}`, name] as const),
  ["Any", "Object"],
  ["Array", "List"],
  ["Sequence", "Iterable"],
]);

const [ITEMS, MAP] = [builtIn("Iterable", T), builtIn("Map", K, V)];
const entry = builtIn("Entry", K, V);

/** Any generic of one type argument counts, since libraries have results of their own with the same methods. */
const RESULT = iterableOf(T);
const OF_FAILURE = takes([builtIn("Throwable")]);
const resultOf = (type: Expression): Expression => builtIn("Result", type);
const mapOf = (key: Expression, value: Expression): Expression => builtIn("Map", key, value);
const delegateOf = (type: Expression): Expression => builtIn("ReadOnlyProperty", UNKNOWN, type);

const ofBoth = (parameter: (each: Expression) => Expression, returns: (each: Expression) => Expression): Expression =>
  overloads([extension(ITEMS, [parameter(T)], returns(T)), extension(MAP, [parameter(entry)], returns(entry))]);

const STANDARD: Library = {
  types: {
    Pair: { typeParameters: [K, V], members: { [PROTOCOL.construct]: takes([K, V]), ".first 0": K, ".second 1": V } },
    Triple: {
      typeParameters: [K, V, T],
      members: { [PROTOCOL.construct]: takes([K, V, T]), ".first 0": K, ".second 1": V, ".third 2": T },
    },
    IndexedValue: { typeParameters: [T], members: { ".index 0": builtIn("int"), ".value 1": T } },
    KClass: {
      typeParameters: [T],
      extends: [builtIn("Class", T)],
      members: { ".java .javaObjectType": builtIn("Class", T) },
    },
    Result: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [PROTOCOL.element]: T,
        "success()": generic([U], resultOf(U)),
        [methods("map mapCatching")]: generic([takes([T], U)], resultOf(U)),
      },
    },
    "ReadOnlyProperty ReadWriteProperty": {
      typeParameters: [K, T],
      members: { [PROTOCOL.construct]: takes([takes([], T)]), "getValue()": gives(T) },
    },
    ObservableProperty: { typeParameters: [T], extends: [delegateOf(T)] },
  },
  values: {
    [extensions("let use")]: extension(T, [takes([T], U)], U),
    [extensions("run")]: extension(T, [withReceiver(T, U)], U),
    [extensions("apply")]: extension(T, [withReceiver(T)], T),
    [extensions("also takeIf takeUnless")]: extension(T, [takes([T])], T),
    [extensions("to")]: extension(K, [V], builtIn("Pair", K, V)),
    [extensions("map mapNotNull")]: ofBoth(
      (each) => takes([each], U),
      () => listOf(U),
    ),
    [extensions("flatMap")]: extension(ITEMS, [takes([T], iterableOf(U))], listOf(U)),
    [extensions("filterIsInstance")]: functionOf({
      receiver: ITEMS,
      parameters: [],
      typeParameters: [U],
      returns: listOf(U),
    }),
    [extensions(
      "filter filterNot filterNotNull onEach sorted sortedBy sortedByDescending sortedWith distinct distinctBy reversed drop dropLast take takeLast takeWhile dropWhile shuffled ifEmpty plus minus orEmpty toList toSet toMutableList toMutableSet asSequence toTypedArray",
    )]: extension(ITEMS, [takes([T])], listOf(T)),
    [extensions(
      "first firstOrNull last lastOrNull single singleOrNull find findLast random elementAt removeAt maxBy minBy maxByOrNull minByOrNull",
    )]: extension(ITEMS, [takes([T])], T),
    [extensions(
      "any all none count sumOf collect indexOfFirst indexOfLast removeAll retainAll sortBy sortByDescending",
    )]: extension(ITEMS, [takes([T])]),
    [extensions("forEachIndexed mapIndexed mapIndexedNotNull")]: extension(ITEMS, [takes([UNKNOWN, T], U)], listOf(U)),
    [extensions("joinToString")]: extension(ITEMS, [UNKNOWN, UNKNOWN, UNKNOWN, takes([T])], builtIn("String")),
    [extensions("getValue getOrPut")]: extension(MAP, [K, UNKNOWN], V),
    [extensions("kotlin", variableKey)]: extension(builtIn("Class", T), [], builtIn("KClass", T)),
    [extensions("keys", variableKey)]: extension(MAP, [], listOf(K)),
    [extensions("values", variableKey)]: extension(MAP, [], listOf(V)),
    [extensions("entries", variableKey)]: extension(MAP, [], listOf(entry)),
    [methods(
      "listOf listOfNotNull mutableListOf arrayListOf setOf mutableSetOf arrayOf sequenceOf emptyList emptySet hashSetOf",
    )]: gathers(U, listOf(U)),
    [methods("mapOf mutableMapOf hashMapOf linkedMapOf emptyMap")]: functionOf({
      typeParameters: [K, V],
      parameters: [builtIn("Pair", K, V)],
      optional: 1,
      isVariadic: true,
      returns: MAP,
    }),
    [methods("requireNotNull checkNotNull")]: generic([U], U),
    [methods("run synchronized")]: endsWith(takes([], U), U),
    "with()": functionOf({ typeParameters: [T, U], parameters: [T, withReceiver(T, U)], returns: U }),
    [methods("lazy")]: endsWith(takes([], U), builtIn("Lazy", U)),
    "lazyOf()": generic([U], builtIn("Lazy", U)),
    "Delegates:notNull()": generic([], delegateOf(U)),
    [methods("observable vetoable")]: generic([U, takes([UNKNOWN, U, U])], delegateOf(U)),
    "runCatching()": generic([takes([], U)], resultOf(U)),
    [extensions("runCatching")]: extension(T, [withReceiver(T, U)], resultOf(U)),
    [extensions("onSuccess")]: extension(RESULT, [takes([T])], resultOf(T)),
    [extensions("onFailure recover recoverCatching")]: extension(RESULT, [OF_FAILURE], resultOf(T)),
    [extensions("getOrThrow getOrDefault getOrNull")]: extension(RESULT, [UNKNOWN], T),
    [extensions("getOrElse")]: overloads([extension(MAP, [K, UNKNOWN], V), extension(RESULT, [UNKNOWN, UNKNOWN], T)]),
    [extensions("fold")]: overloads([
      extension(ITEMS, [U, takes([U, T])], U),
      extension(RESULT, [takes([T], U), OF_FAILURE], U),
    ]),
    [extensions("groupBy")]: extension(ITEMS, [takes([T], K)], mapOf(K, listOf(T))),
    [extensions("associateBy")]: extension(ITEMS, [takes([T], K)], mapOf(K, T)),
    [extensions("associateWith")]: extension(ITEMS, [takes([T], V)], mapOf(T, V)),
    [extensions("associate")]: extension(ITEMS, [takes([T], builtIn("Pair", K, V))], MAP),
    [extensions("partition")]: extension(ITEMS, [takes([T])], builtIn("Pair", listOf(T), listOf(T))),
    [extensions("firstNotNullOf firstNotNullOfOrNull maxOf minOf maxOfOrNull minOfOrNull")]: extension(
      ITEMS,
      [takes([T], U)],
      U,
    ),
    [extensions("chunked windowed")]: extension(ITEMS, [UNKNOWN], listOf(listOf(T))),
    [extensions("flatten")]: extension(builtIn("Iterable", iterableOf(T)), [], listOf(T)),
    [extensions("withIndex")]: extension(ITEMS, [], listOf(builtIn("IndexedValue", T))),
    [extensions("zip")]: extension(ITEMS, [iterableOf(U)], listOf(builtIn("Pair", T, U))),
    [extensions("mapValues")]: extension(MAP, [takes([entry], U)], mapOf(K, U)),
    [extensions("filterValues")]: extension(MAP, [takes([V])], MAP),
    [extensions("filterKeys toMap toMutableMap toSortedMap")]: extension(MAP, [takes([K])], MAP),
  },
};

const LIBRARIES = [STANDARD, ...FRAMEWORKS];

export const builtIns = (): Surface => describeLibraries(LIBRARIES);

export const isBuiltInValue = valueTest(LIBRARIES);

export const orOfAnyReceiver = methodsOfAnyReceiver([...JAVA_FRAMEWORKS, ...LIBRARIES]);

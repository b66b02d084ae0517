// Kotlin's own library is mostly extensions of Java's types.
import { builtIn, type Expression, functionOf, overloads, type Surface, UNKNOWN } from "@vital/model";
import { describeBuiltIns, gathers, generic, iterableOf, K, methods, T, takes, U, V } from "../facts/built-ins.ts";
import { extensionKey, methodKey, variableKey } from "../facts/names.ts";

/** What Java calls each type. */
export const JAVA_NAMES: ReadonlyMap<string, string> = new Map([
  ...["Int", "Long", "Short", "Byte", "Float", "Double", "Boolean", "Char"].map(
    (name) => [name, name.toLowerCase()] as const,
  ),
  ...["Iterable", "Iterator", "Collection", "List", "Set", "Map"].map((name) => [`Mutable${name}`, name] as const),
  ["Any", "Object"],
  ["Array", "List"],
  ["Sequence", "Iterable"],
  ["Flow", "Iterable"],
]);

export const listOf = (type: Expression): Expression => builtIn("List", type);
const [ITEMS, MAP] = [builtIn("Iterable", T), builtIn("Map", K, V)];
const entry = builtIn("Entry", K, V);

const extension = (receiver: Expression, parameters: Expression[], returns: Expression = UNKNOWN): Expression =>
  functionOf({
    receiver,
    parameters,
    optional: parameters.length,
    typeParameters: [T, U, K, V],
    endsWithCallback: true,
    returns,
  });

const withReceiver = (receiver: Expression, returns: Expression = UNKNOWN): Expression =>
  functionOf({ receiver, parameters: [], returns });

const extensions = (names: string, keyOf = methodKey): string =>
  names
    .split(" ")
    .map((name) => extensionKey(keyOf(name)))
    .join(" ");

const ofBoth = (parameter: (each: Expression) => Expression, returns: (each: Expression) => Expression): Expression =>
  overloads([extension(ITEMS, [parameter(T)], returns(T)), extension(MAP, [parameter(entry)], returns(entry))]);

export const builtIns = (): Surface =>
  describeBuiltIns(
    { Pair: { typeParameters: [K, V], members: { ".first 0": K, ".second 1": V } } },
    {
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
        "filter filterNot filterNotNull onEach sorted sortedBy sortedByDescending sortedWith distinct distinctBy reversed drop dropLast take takeLast plus minus orEmpty toList toSet toMutableList toMutableSet asSequence toTypedArray",
      )]: extension(ITEMS, [takes([T])], listOf(T)),
      [extensions(
        "first firstOrNull last lastOrNull single singleOrNull find getOrNull maxBy minBy maxByOrNull minByOrNull",
      )]: extension(ITEMS, [takes([T])], T),
      [extensions("any all none count sumOf collect associate associateBy associateWith groupBy partition")]: extension(
        ITEMS,
        [takes([T])],
      ),
      [extensions("forEachIndexed mapIndexed")]: extension(ITEMS, [takes([UNKNOWN, T], U)], listOf(U)),
      [extensions("joinToString")]: extension(ITEMS, [UNKNOWN, UNKNOWN, UNKNOWN, takes([T])], builtIn("String")),
      [extensions("getValue getOrPut getOrElse")]: extension(MAP, [K, UNKNOWN], V),
      [extensions("keys", variableKey)]: extension(MAP, [], listOf(K)),
      [extensions("values", variableKey)]: extension(MAP, [], listOf(V)),
      [extensions("entries", variableKey)]: extension(MAP, [], listOf(entry)),
      [methods(
        "listOf listOfNotNull mutableListOf arrayListOf setOf mutableSetOf arrayOf sequenceOf emptyList emptySet",
      )]: gathers(U, listOf(U)),
      [methods("mapOf mutableMapOf hashMapOf linkedMapOf emptyMap")]: functionOf({
        typeParameters: [K, V],
        parameters: [builtIn("Pair", K, V)],
        optional: 1,
        isVariadic: true,
        returns: MAP,
      }),
      [methods("requireNotNull checkNotNull")]: generic([U], U),
      [methods("run lazy runBlocking")]: generic([takes([], U)], U),
      "with()": functionOf({ typeParameters: [T, U], parameters: [T, withReceiver(T, U)], returns: U }),
    },
  );

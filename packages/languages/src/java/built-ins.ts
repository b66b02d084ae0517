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

import { describeLibraries, exactly, type Library, methodsOfAnyReceiver, type Types } from "../facts/libraries.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { futureOf, listOf, optionalOf, SELF, streamOf } from "./frameworks/types.ts";

const { element, item, call, construct, converts } = PROTOCOL;
const [STRING, INT, BOOLEAN] = [builtIn("String"), builtIn("int"), builtIn("boolean")];
const setOf = (type: Expression): Expression => builtIn("Set", type);
const mapOf = (key: Expression, value: Expression): Expression => builtIn("Map", key, value);
const collector = (type: Expression, result: Expression): Expression => builtIn("Collector", type, result);
const comparatorOf = (type: Expression): Expression => builtIn("Comparator", type);

/** The primitive numbers with their boxes, each of which widens to those after it. */
const NUMBERS = [
  ["byte", "Byte"],
  ["short", "Short"],
  ["int", "Integer"],
  ["long", "Long"],
  ["float", "Float"],
  ["double", "Double"],
] as const;

function primitive(name: string, box: string, wider: string[], bases: string[]): Types {
  const convertsTo = (names: string[]): Expression => union(names.map((other) => builtIn(other)));
  return {
    [name]: { isSealed: true, members: { [converts]: convertsTo([...wider, box, ...bases]) } },
    [box]: {
      isSealed: true,
      extends: bases.map((base) => builtIn(base)),
      members: {
        [converts]: convertsTo([name, ...wider]),
        "valueOf()": gives(builtIn(box)),
        [`parse${box === "Integer" ? "Int" : box}()`]: gives(builtIn(name)),
      },
    },
  };
}

const widerThan = (index: number): string[] => NUMBERS.slice(index + 1).map(([name]) => name);

const COMPARING = generic([takes([U])], comparatorOf(U));

const JDK: Library = {
  types: {
    Object: {
      members: {
        "toString()": gives(STRING),
        "equals()": takes([UNKNOWN], BOOLEAN),
        "hashCode()": gives(INT),
        "getClass()": gives(builtIn("Class")),
        "wait() notify() notifyAll() clone()": gives(UNKNOWN),
      },
    },
    ...Object.assign({}, ...NUMBERS.map(([name, box], index) => primitive(name, box, widerThan(index), ["Number"]))),
    ...primitive("char", "Character", widerThan(1), []),
    ...primitive("boolean", "Boolean", [], []),
    Number: { members: Object.fromEntries(NUMBERS.map(([name]) => [`${name}Value()`, gives(builtIn(name))])) },
    CharSequence: { members: { "length()": gives(INT), "charAt()": gives(builtIn("char")) } },
    String: {
      isSealed: true,
      extends: [builtIn("CharSequence")],
      members: {
        "trim() strip() substring() replace() toLowerCase() toUpperCase() format() valueOf() join()": gives(STRING),
        "split()": gives(builtIn("[]", STRING)),
      },
    },
    "[]": {
      isSealed: true,
      typeParameters: [T],
      members: { [`${element} ${item}`]: T, ".length": INT, "clone()": gives(selfOf(declared("[]"))) },
    },
    Class: {
      typeParameters: [T],
      extends: [builtIn("Type")],
      members: { "cast() newInstance()": gives(T), "getName() getSimpleName()": gives(STRING) },
    },
    Enum: { typeParameters: [T], members: { "name()": gives(STRING), "ordinal()": gives(INT) } },
    Iterable: {
      typeParameters: [T],
      members: {
        [element]: T,
        "iterator() listIterator()": gives(builtIn("Iterator", T)),
        "forEach()": takes([takes([T])]),
      },
    },
    "Iterator ListIterator Enumeration": {
      typeParameters: [T],
      members: { "next() previous() nextElement()": gives(T) },
    },
    "Collection AbstractCollection Queue Deque ArrayDeque PriorityQueue BlockingQueue": {
      typeParameters: [T],
      extends: [builtIn("Iterable", T)],
      members: {
        [construct]: takes([iterableOf(T)]),
        "get() remove() poll() peek() pop() take() first() last() getFirst() getLast() removeFirst() removeLast()":
          gives(T),
        "stream() parallelStream()": gives(streamOf(T)),
        "removeIf() sort()": takes([takes([T, T])]),
        "subList()": gives(listOf(T)),
        "size()": gives(INT),
        "of()": gathers(U, listOf(U)),
        "copyOf()": generic([iterableOf(U)], listOf(U)),
      },
    },
    "List AbstractList ArrayList LinkedList CopyOnWriteArrayList Stack Vector ImmutableList": {
      typeParameters: [T],
      extends: [builtIn("Collection", T)],
    },
    "Set AbstractSet HashSet LinkedHashSet TreeSet SortedSet NavigableSet EnumSet ImmutableSet": {
      typeParameters: [T],
      extends: [builtIn("Collection", T)],
    },
    "Map AbstractMap HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap IdentityHashMap WeakHashMap ConcurrentMap ConcurrentHashMap ImmutableMap":
      {
        typeParameters: [K, V],
        members: {
          Entry: declared("Entry"),
          "of() ofEntries()": functionOf({ typeParameters: [K, V], parameters: [K, V], returns: mapOf(K, V) }),
          "merge()": takes([K, V, takes([V, V])], V),
          "get() getOrDefault() remove() put() putIfAbsent()": gives(V),
          "computeIfAbsent()": takes([K, takes([K])], V),
          "compute() computeIfPresent()": takes([K, takes([K, V])], V),
          "forEach()": takes([takes([K, V])]),
          "keySet()": gives(setOf(K)),
          "values()": gives(builtIn("Collection", V)),
          "entrySet()": gives(setOf(builtIn("Entry", K, V))),
          "size()": gives(INT),
        },
      },
    Entry: { typeParameters: [K, V], members: { "getKey()": gives(K), "getValue()": gives(V) } },
    Stream: {
      typeParameters: [T],
      members: {
        "filter() peek() sorted() distinct() limit() skip() takeWhile() dropWhile() parallel()": takes(
          [takes([T, T])],
          streamOf(T),
        ),
        "forEach() forEachOrdered() anyMatch() allMatch() noneMatch() mapToInt() mapToLong() mapToDouble()": takes([
          takes([T]),
        ]),
        "findFirst() findAny() min() max() reduce()": takes([takes([T, T])], optionalOf(T)),
        "map()": generic([takes([T], U)], streamOf(U)),
        "flatMap()": generic([takes([T], streamOf(U))], streamOf(U)),
        "collect()": overloads([
          exactly([builtIn("<ToList>")], listOf(T)),
          exactly([builtIn("<ToSet>")], setOf(T)),
          exactly([builtIn("<Grouping>", T, U)], mapOf(U, listOf(T)), [U]),
          exactly([collector(T, U)], U, [U]),
        ]),
        "concat()": generic([streamOf(U)], streamOf(U)),
        "ofNullable()": generic([U], streamOf(U)),
        "iterator()": gives(builtIn("Iterator", T)),
        "toList()": gives(listOf(T)),
        "of()": gathers(U, streamOf(U)),
      },
    },
    Collector: { typeParameters: [T, V] },
    // What these collect depends on the stream, so `collect` has an overload for each.
    "<ToList>": { extends: [collector(UNKNOWN, UNKNOWN)] },
    "<ToSet>": { extends: [collector(UNKNOWN, UNKNOWN)] },
    "<Grouping>": { typeParameters: [T, K], extends: [collector(T, UNKNOWN)] },
    Comparator: {
      typeParameters: [T],
      members: {
        [call]: takes([T, T]),
        [methods("comparing comparingInt comparingLong comparingDouble")]: COMPARING,
        [methods("thenComparing thenComparingInt thenComparingLong reversed")]: takes([takes([T, T])], SELF),
      },
    },
    Optional: {
      typeParameters: [T],
      members: {
        "get() orElse() orElseGet() orElseThrow()": gives(T),
        "filter() ifPresent() ifPresentOrElse()": takes([takes([T])], optionalOf(T)),
        "map()": generic([takes([T], U)], optionalOf(U)),
        "flatMap()": generic([takes([T], optionalOf(U))], optionalOf(U)),
        "of() ofNullable() empty()": generic([U], optionalOf(U)),
        "or()": gives(SELF),
        "stream()": gives(streamOf(T)),
      },
    },
    "Future CompletableFuture CompletionStage ListenableFuture": {
      typeParameters: [T],
      members: {
        [element]: T,
        "get() join() getNow() resultNow() await()": gives(T),
        "thenAccept() thenAcceptAsync()": takes([takes([T])]),
        "whenComplete() whenCompleteAsync()": takes([takes([T])], SELF),
        "exceptionally() exceptionallyCompose() orTimeout() completeOnTimeout() toCompletableFuture()": gives(SELF),
        "thenApply() thenApplyAsync() handle() handleAsync()": generic([takes([T], U)], futureOf(U)),
        "thenCompose() thenComposeAsync()": generic([takes([T], futureOf(U))], futureOf(U)),
        "thenCombine()": exactly([futureOf(V), takes([T, V], U)], futureOf(U), [U, V]),
        "supplyAsync()": generic([takes([], U)], futureOf(U)),
        "completedFuture()": generic([U], futureOf(U)),
      },
    },
    "AtomicReference ThreadLocal Reference WeakReference SoftReference": {
      typeParameters: [T],
      members: { "get() getAndSet()": gives(T) },
    },
    Runnable: { members: { [call]: gives(UNKNOWN) } },
    "Supplier Callable Provider": { typeParameters: [T], members: { [`${call} get() call()`]: gives(T) } },
    "Consumer Predicate": { typeParameters: [T], members: { [call]: takes([T]) } },
    "BiConsumer BiPredicate": { typeParameters: [K, V], members: { [call]: takes([K, V]) } },
    UnaryOperator: { typeParameters: [T], members: { [`${call} apply()`]: takes([T], T) } },
    Function: {
      typeParameters: [T, V],
      members: { [`${call} apply()`]: takes([T], V) },
    },
    BiFunction: { typeParameters: [K, T, V], members: { [`${call} apply()`]: takes([K, T], V) } },
  },
  values: {
    "requireNonNull() checkNotNull() unmodifiableList() unmodifiableSet() unmodifiableMap()": generic([U], U),
    "asList() singletonList() singleton()": gathers(U, listOf(U)),
    "stream()": generic([iterableOf(U)], streamOf(U)),
    [methods("newArrayList newLinkedList")]: gathers(union([iterableOf(U), U]), listOf(U)),
    "Collections:sort()": generic([iterableOf(U), takes([U, U])], UNKNOWN),
    [methods("toList toUnmodifiableList toImmutableList")]: gives(builtIn("<ToList>")),
    [methods("toSet toUnmodifiableSet toImmutableSet")]: gives(builtIn("<ToSet>")),
    [methods("toMap toUnmodifiableMap toConcurrentMap toImmutableMap")]: functionOf({
      typeParameters: [T, K, V],
      parameters: [takes([T], K), takes([T], V), takes([V, V])],
      returns: collector(T, mapOf(K, V)),
    }),
    "groupingBy()": overloads([
      exactly([takes([T], K)], builtIn("<Grouping>", T, K), [T, K]),
      exactly([takes([T], K), UNKNOWN], collector(T, mapOf(K, UNKNOWN)), [T, K]),
      exactly([takes([T], K), UNKNOWN, UNKNOWN], collector(T, mapOf(K, UNKNOWN)), [T, K]),
    ]),
    [methods("comparing comparingInt comparingLong comparingDouble")]: COMPARING,
  },
};

const LIBRARIES = [JDK, ...FRAMEWORKS];

export const builtIns = (): Surface => describeLibraries(LIBRARIES);

export const orOfAnyReceiver = methodsOfAnyReceiver(LIBRARIES);

const GENERIC_NAMES = new Set(
  LIBRARIES.flatMap(({ types = {} }) => Object.entries(types)).flatMap(([names, type]) =>
    type.typeParameters ? names.split(" ") : [],
  ),
);

export const isGenericBuiltIn = (name: string): boolean => GENERIC_NAMES.has(name);

import { builtIn, declared, type Expression, PROTOCOL, type Surface, selfOf, UNKNOWN, union } from "@vital/model";
import { describeBuiltIns, gathers, generic, gives, iterableOf, K, T, takes, U, V } from "../facts/built-ins.ts";

const { element, item, call, construct, converts } = PROTOCOL;
const [STRING, INT, BOOLEAN] = [builtIn("String"), builtIn("int"), builtIn("boolean")];
const listOf = (type: Expression): Expression => builtIn("List", type);
const streamOf = (type: Expression): Expression => builtIn("Stream", type);
const optionalOf = (type: Expression): Expression => builtIn("Optional", type);
const futureOf = (type: Expression): Expression => builtIn("Future", type);

/** The primitive numbers with their boxes, each of which widens to those after it. */
const NUMBERS = [
  ["byte", "Byte"],
  ["short", "Short"],
  ["int", "Integer"],
  ["long", "Long"],
  ["float", "Float"],
  ["double", "Double"],
] as const;

function primitive(
  name: string,
  box: string,
  wider: string[],
  bases: string[],
): Parameters<typeof describeBuiltIns>[0] {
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

export const builtIns = (): Surface =>
  describeBuiltIns(
    {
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
            "get() getOrDefault() remove() put() putIfAbsent()": gives(V),
            "computeIfAbsent()": takes([K, takes([K])], V),
            "compute() computeIfPresent()": takes([K, takes([K, V])], V),
            "forEach()": takes([takes([K, V])]),
            "keySet()": gives(builtIn("Set", K)),
            "values()": gives(builtIn("Collection", V)),
            "entrySet()": gives(builtIn("Set", builtIn("Entry", K, V))),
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
          "forEach() anyMatch() allMatch() noneMatch() mapToInt() mapToLong() mapToDouble()": takes([takes([T])]),
          "findFirst() findAny() min() max()": takes([takes([T, T])], optionalOf(T)),
          "map()": generic([takes([T], U)], streamOf(U)),
          "flatMap()": generic([takes([T], streamOf(U))], streamOf(U)),
          "collect()": generic([builtIn("Collector", T, U)], U),
          "toList()": gives(listOf(T)),
          "of()": gathers(U, streamOf(U)),
        },
      },
      "Collector Comparator": {
        typeParameters: [T, V],
        members: {
          [call]: takes([T, T]),
          "comparing() comparingInt() comparingLong()": generic([takes([U])], builtIn("Collector", U)),
        },
      },
      Optional: {
        typeParameters: [T],
        members: {
          "get() orElse() orElseGet() orElseThrow()": gives(T),
          "filter() ifPresent() ifPresentOrElse()": takes([takes([T])], optionalOf(T)),
          "map()": generic([takes([T], U)], optionalOf(U)),
          "flatMap()": generic([takes([T], optionalOf(U))], optionalOf(U)),
          "of() ofNullable()": generic([U], optionalOf(U)),
          "stream()": gives(streamOf(T)),
        },
      },
      "Future CompletableFuture CompletionStage": {
        typeParameters: [T],
        members: {
          "get() join()": gives(T),
          "thenAccept() whenComplete()": takes([takes([T])], futureOf(T)),
          "thenApply()": generic([takes([T], U)], futureOf(U)),
          "thenCompose()": generic([takes([T], futureOf(U))], futureOf(U)),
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
      Function: { typeParameters: [T, V], members: { [`${call} apply()`]: takes([T], V) } },
      BiFunction: { typeParameters: [K, T, V], members: { [`${call} apply()`]: takes([K, T], V) } },
    },
    {
      "requireNonNull() checkNotNull() unmodifiableList() unmodifiableSet() unmodifiableMap()": generic([U], U),
      "asList() singletonList() singleton()": gathers(U, listOf(U)),
      "stream()": generic([iterableOf(U)], streamOf(U)),
      "toMap() groupingBy()": generic([takes([U]), takes([U])], builtIn("Collector", U)),
    },
  );

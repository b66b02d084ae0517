import { builtIn, declared, type Expression, PROTOCOL, type Surface, selfOf, tuple, UNKNOWN } from "@vital/model";
import { generic, gives, iterableOf, K, T, takes, U, V } from "../facts/built-ins.ts";
import { describeLibraries, type Library } from "../facts/libraries.ts";
import { FRAMEWORKS } from "./frameworks/index.ts";

const { element, item, awaited, call, construct, rest } = PROTOCOL;
const STRING = builtIn("str");
const listOf = (type: Expression): Expression => builtIn("list", type);
const OTHER_STRING_METHODS = `capitalize casefold center count endswith expandtabs find format_map fromhex hex index
  isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper ljust
  maketrans removeprefix removesuffix rfind rindex rjust startswith swapcase translate zfill`.replace(/\s+/g, " ");

const standard: Library = {
  types: {
    "list set tuple frozenset deque List Set Tuple FrozenSet Deque Sequence MutableSequence MutableSet AbstractSet Collection Iterable AsyncIterable ValuesView KeysView WeakSet":
      {
        typeParameters: [T],
        members: {
          [`${element} ${item}`]: T,
          [construct]: takes([iterableOf(T)]),
          "pop popleft": gives(T),
          "copy __add__ __or__ union intersection difference": gives(selfOf(declared("list"))),
          sort: takes([takes([T])]),
        },
      },
    // `contextmanager` turns a generator into a manager of what it yields.
    "Iterator Generator AsyncIterator AsyncGenerator ContextManager AsyncContextManager AbstractContextManager AbstractAsyncContextManager":
      { typeParameters: [T], members: { [element]: T, "__next__ __anext__ __enter__ __aenter__": gives(T) } },
    "dict Dict Mapping MutableMapping OrderedDict defaultdict DefaultDict ChainMap WeakKeyDictionary WeakValueDictionary":
      {
        typeParameters: [K, V],
        members: {
          [element]: K,
          [item]: V,
          "get pop setdefault": gives(V),
          keys: gives(listOf(K)),
          values: gives(listOf(V)),
          items: gives(listOf(tuple([K, V]))),
          popitem: gives(tuple([K, V])),
          copy: gives(selfOf(declared("dict"))),
        },
      },
    "Awaitable Future Task": { typeParameters: [T], members: { [awaited]: T, result: gives(T) } },
    Coroutine: { typeParameters: [K, V, T], members: { [awaited]: T } },
    "Queue LifoQueue SimpleQueue ContextVar": { typeParameters: [T], members: { "get get_nowait": gives(T) } },
    "type Type": { typeParameters: [T], members: { [call]: gives(T), [rest]: T } },
    // These add no methods, so one that is not found is a subclass's or a mixin's, and not a library's.
    "object abc:ABC typing:Generic typing:Protocol typing_extensions:Protocol": { members: { [rest]: UNKNOWN } },
    "str bytes": {
      isSealed: true,
      members: {
        [`${element} ${item}`]: STRING,
        "strip lstrip rstrip lower upper title replace format join encode decode": gives(STRING),
        "split rsplit splitlines partition rpartition": gives(listOf(STRING)),
        [OTHER_STRING_METHODS]: gives(UNKNOWN),
        // Any other method shows that the value is no string, as when an annotated name is assigned again.
        [rest]: UNKNOWN,
      },
    },
  },
  values: {
    "sorted reversed iter chain islice": generic([iterableOf(U), takes([U])], listOf(U)),
    "next anext min max": generic([iterableOf(U), takes([U])], U),
    filter: generic([takes([U]), iterableOf(U)], listOf(U)),
    map: takes([takes([T], U), iterableOf(T)], listOf(U)),
    reduce: takes([takes([U, T]), iterableOf(T), U], U),
    enumerate: generic([iterableOf(U)], listOf(tuple([UNKNOWN, U]))),
    "zip zip_longest": takes([iterableOf(T), iterableOf(U)], listOf(tuple([T, U]))),
    "copy deepcopy": generic([U], U),
  },
};

export const builtIns = (): Surface => describeLibraries([...FRAMEWORKS, standard]);

import { builtIn, declared, type Expression, PROTOCOL, type Surface, selfOf, tuple, UNKNOWN } from "@vital/model";
import { generic, gives, iterableOf, K, methods, T, takes, U, V } from "../facts/built-ins.ts";
import { describeLibraries, type Library } from "../facts/libraries.ts";
import { tasks } from "./frameworks/tasks.ts";
import { web } from "./frameworks/web.ts";

const { element, item, awaited } = PROTOCOL;

/** What `Err(e)` binds. `Ok(x)`, `Some(x)` and `?` take the item. */
export const ERROR = "<error>";

/** These are read as what they point to. */
export const POINTERS =
  "Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard OwnedMutexGuard LazyLock LazyCell Lazy ManuallyDrop";

const optionOf = (type: Expression): Expression => builtIn("Option", type);
const resultOf = (type: Expression, error = UNKNOWN): Expression => builtIn("Result", type, error);
const iteratorOf = (type: Expression): Expression => builtIn("Iterator", type);
export const vectorOf = (type: Expression): Expression => builtIn("Vec", type);
const ITSELF = gives(selfOf(declared("<any>")));

const unwrapping = {
  [`${item} ${element}`]: T,
  [methods("unwrap expect unwrap_or unwrap_or_else unwrap_or_default get_or_insert get_or_insert_with insert")]:
    gives(T),
  [methods("as_deref as_deref_mut cloned copied or or_else take replace context with_context")]: ITSELF,
  [methods("filter inspect")]: takes([takes([T])], optionOf(T)),
  [methods("is_some_and is_none_or is_ok_and")]: takes([takes([T])]),
  [methods("map_or map_or_else")]: generic([UNKNOWN, takes([T], U)], U),
  [methods("iter iter_mut into_iter")]: gives(iteratorOf(T)),
};

const standard: Library = {
  types: {
    "<any>": { members: { [methods("clone to_owned default as_ref as_mut borrow borrow_mut by_ref")]: ITSELF } },
    [POINTERS]: { members: { [methods("new pin clone from Owned Borrowed")]: generic([U], U) } },
    "LazyLock LazyCell Lazy": { members: { "new()": generic([takes([], U)], U), "force()": generic([U], U) } },
    Option: {
      typeParameters: [T],
      members: {
        ...unwrapping,
        "map()": generic([takes([T], U)], optionOf(U)),
        "and_then()": generic([takes([T], optionOf(U))], optionOf(U)),
        [methods("ok_or ok_or_else")]: gives(resultOf(T)),
      },
    },
    Result: {
      typeParameters: [T, V],
      members: {
        ...unwrapping,
        [ERROR]: V,
        "map()": generic([takes([T], U)], resultOf(U, V)),
        "and_then()": generic([takes([T], resultOf(U))], resultOf(U, V)),
        "map_err()": generic([takes([V], U)], resultOf(T, U)),
        "ok()": gives(optionOf(T)),
        "err()": gives(optionOf(V)),
        [methods("unwrap_err expect_err")]: gives(V),
      },
    },
    "Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet SmallVec": {
      typeParameters: [T],
      members: {
        [`${element} ${item}`]: T,
        [methods("iter iter_mut into_iter drain")]: gives(iteratorOf(T)),
        [methods("get get_mut first first_mut last last_mut pop pop_front pop_back front back peek")]: gives(
          optionOf(T),
        ),
        [methods("remove swap_remove")]: gives(T),
        [methods("as_slice as_mut_slice to_vec")]: ITSELF,
        [methods("retain sort_by sort_by_key sort_unstable_by sort_unstable_by_key binary_search_by")]: takes([
          takes([T, T]),
        ]),
      },
    },
    "HashMap BTreeMap IndexMap FxHashMap": {
      typeParameters: [K, V],
      members: {
        [element]: tuple([K, V]),
        [item]: V,
        [methods("get get_mut remove insert")]: gives(optionOf(V)),
        [methods("iter iter_mut into_iter drain")]: gives(iteratorOf(tuple([K, V]))),
        [methods("keys into_keys")]: gives(iteratorOf(K)),
        [methods("values values_mut into_values")]: gives(iteratorOf(V)),
        "entry()": gives(builtIn("<entry>", V)),
      },
    },
    "<entry>": { typeParameters: [T], members: { [methods("or_insert or_insert_with or_default")]: gives(T) } },
    "Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter": {
      typeParameters: [T],
      members: {
        [element]: T,
        [methods("into_iter rev skip take chain cloned copied peekable fuse step_by")]: gives(iteratorOf(T)),
        [methods("filter take_while skip_while inspect")]: takes([takes([T])], iteratorOf(T)),
        [methods("next next_back last nth peek find min max min_by max_by min_by_key max_by_key")]: takes(
          [takes([T, T])],
          optionOf(T),
        ),
        [methods("any all for_each try_for_each position")]: takes([takes([T])]),
        "map()": generic([takes([T], U)], iteratorOf(U)),
        [methods("filter_map flat_map")]: generic([takes([T], iterableOf(U))], iteratorOf(U)),
        "find_map()": generic([takes([T], optionOf(U))], optionOf(U)),
        "fold()": generic([U, takes([U, T])], U),
        "enumerate()": gives(iteratorOf(tuple([UNKNOWN, T]))),
        "zip()": generic([iterableOf(U)], iteratorOf(tuple([T, U]))),
        "collect()": generic([], U),
      },
    },
    "RefCell Cell": {
      typeParameters: [T],
      members: {
        [methods("borrow borrow_mut get get_mut into_inner take")]: gives(T),
        "new()": takes([T], builtIn("RefCell", T)),
      },
    },
    "Mutex RwLock": {
      typeParameters: [T],
      members: {
        [methods(
          "lock try_lock read write try_read try_write into_inner get_mut lock_owned read_owned write_owned blocking_lock blocking_read blocking_write",
        )]: gives(builtIn("<guard>", T)),
        "new()": takes([T], builtIn("Mutex", T)),
      },
    },
    // The standard locks give a result, asynchronous ones a future, and others the value itself.
    "<guard>": {
      typeParameters: [T],
      members: {
        [`${item} ${awaited} ${PROTOCOL.rest}`]: T,
        [methods("unwrap expect unwrap_or_else")]: gives(T),
        "map_err()": gives(resultOf(T)),
        "ok()": gives(optionOf(T)),
      },
    },
    "OnceCell OnceLock": {
      typeParameters: [T],
      members: {
        "get_or_init()": gives(T),
        "get_or_try_init()": gives(resultOf(T)),
        [methods("get get_mut take into_inner")]: gives(optionOf(T)),
      },
    },
    Weak: { typeParameters: [T], members: { "upgrade()": gives(optionOf(T)) } },
    "Future BoxFuture": { typeParameters: [T], members: { [awaited]: T } },
  },
  values: { "Some()": generic([U], optionOf(U)), "Ok()": generic([U], resultOf(U)) },
};

export const builtIns = (): Surface => describeLibraries([standard, tasks, web]);

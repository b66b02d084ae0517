// What a function does with the callback that it is given, as far as its name tells. Names are used rather than libraries,
// because these are written again in most projects, and a file's objects are made before any import is resolved.
const setOf = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

const WRAPPERS = setOf(`
  debounce throttle memoize memoizeOne memoizee moize pMemoize pDebounce once curry curryRight partial partialRight
  promisify callbackify deprecate cache unstable_cache
  asyncHandler catchAsync wrapAsync asyncWrapper asyncMiddleware catchErrors
  useCallback useEvent useEffectEvent useMemoizedFn useDebounceFn useThrottleFn
  memo forwardRef observer action flow
  createAsyncThunk createSelector computedFn defineEventHandler eventHandler`);
const WRAPPER_FORM = /^use\w+Callback$|^(debounce|throttle|memoize)[A-Z]/;

/** These take a name or the makers of their input first, which may be any expression. */
const WRAPPING_LAST = setOf("createSelector createAsyncThunk action");

/** They give what their callback gives, which may be a function. */
const MEMOS = setOf("useMemo useRef useConstant");

/** They run their callback, or keep it for later, and give something else. */
const RUNNERS = setOf(`
  map flatMap filter find findLast findIndex findLastIndex some every forEach reduce reduceRight sort toSorted from
  replace replaceAll then catch finally pipe
  setTimeout setInterval setImmediate requestAnimationFrame requestIdleCallback queueMicrotask nextTick
  useState useReducer useEffect useLayoutEffect useSyncExternalStore useQuery useSWR useAsyncData useLocalObservable
  computed toRef untracked untrack linkedSignal createMemo createEffect effect autorun reaction runInAction when
  atom derived readable writable lazy defer createServer produce act waitFor renderHook
  fn spyOn mockImplementation`);
const RUNNER_FORM = /^(on|watch|subscribe|listen|register|observe)([A-Z]|$)|(Listener|Selector|Store)$/;

/** These declare a procedure of tRPC's, or of one of its like. */
const PROCEDURES = setOf("query mutation subscription handler");

/** The callbacks in their argument are given that argument's other parts, as a store's actions are given the store. */
const SELF_REFERRING = setOf(`
  create createStore createWithEqualityFn persist devtools subscribeWithSelector immer temporal combine
  defineStore createSlice useQuery useSuspenseQuery useMutation`);

/** They give a ref for each member of their argument. */
const REF_MAKERS = setOf("toRefs storeToRefs");

export const isWrapper = (name: string): boolean => WRAPPERS.has(name) || WRAPPER_FORM.test(name);

export const wrapsLast = (name: string): boolean => WRAPPING_LAST.has(name);

/** React's wraps a component, and Angular's and Nest's give a class. */
export const isForwarder = (name: string): boolean => name === "forwardRef";

export const isMemo = (name: string): boolean => MEMOS.has(name);

export const isRunner = (name: string): boolean => RUNNERS.has(name) || RUNNER_FORM.test(name);

export const isProcedure = (name: string): boolean => PROCEDURES.has(name);

export const isSelfReferring = (name: string): boolean => SELF_REFERRING.has(name);

export const isRefMaker = (name: string): boolean => REF_MAKERS.has(name);

export const isHook = (name: string): boolean => /^use[A-Z]/.test(name);

/** By convention, `withX(f)` gives `f` with something added. */
export const isEnhancer = (name: string): boolean => /^with[A-Z]/.test(name);

export const isLoader = (name: string): boolean => /lazy|dynamic|loadable|AsyncComponent/i.test(name);

/** It takes a component first, and its styles in a second call. */
export const isStyler = (name: string): boolean => name === "styled";

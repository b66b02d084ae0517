import { builtIn, type Expression, overloads, PROTOCOL, typeVariable, UNKNOWN } from "@vital/model";
import { gathers, generic, gives, iterableOf, methods, T, takes, U, V } from "../../facts/built-ins.ts";
import { exactly, type Library, type Types } from "../../facts/libraries.ts";
import { byClass, endsWith, listOf, OTHER_BASES } from "../../java/frameworks/types.ts";
import { extension, extensions } from "./signatures.ts";

const flowOf = (type: Expression): Expression => builtIn("Flow", type);
const SOURCES = ["A", "B", "C", "D", "E"].map((name) => typeVariable(name));

const subtype = (base: string, members: Record<string, Expression> = {}): Types[string] => ({
  typeParameters: [T],
  extends: [builtIn(base, T)],
  members,
});

export const coroutines: Library = {
  types: {
    // The operators that end a flow are those of any `Iterable`.
    Flow: {
      typeParameters: [T],
      extends: [builtIn("Iterable", T), OTHER_BASES],
      members: {
        [methods("filter filterNot onEach distinctUntilChanged distinctUntilChangedBy takeWhile dropWhile debounce")]:
          takes([takes([T, T])], flowOf(T)),
        [methods(
          "filterNotNull flowOn flowWithLifecycle catch onStart onCompletion onEmpty retry retryWhen buffer conflate sample take drop cancellable cachedIn",
        )]: gives(flowOf(T)),
        [methods("map mapNotNull mapLatest")]: generic([takes([T], U)], flowOf(U)),
        [methods("flatMapLatest flatMapConcat flatMapMerge")]: endsWith(takes([T], iterableOf(U)), flowOf(U)),
        [methods("transform transformLatest")]: takes([takes([T])], flowOf(UNKNOWN)),
        [methods("combine zip")]: exactly([iterableOf(V), takes([T, V], U)], flowOf(U), [U, V]),
        "filterIsInstance()": byClass(flowOf(U)),
        "collectLatest()": takes([takes([T])]),
        "stateIn()": gives(builtIn("StateFlow", T)),
        "shareIn()": gives(builtIn("SharedFlow", T)),
        "asLiveData()": gives(builtIn("LiveData", T)),
        [methods("collectAsState collectAsStateWithLifecycle")]: gives(builtIn("State", T)),
      },
    },
    SharedFlow: subtype("Flow", { ".replayCache": listOf(T), "asSharedFlow()": gives(builtIn("SharedFlow", T)) }),
    MutableSharedFlow: subtype("SharedFlow"),
    StateFlow: subtype("SharedFlow", { "getValue()": gives(T) }),
    MutableStateFlow: subtype("StateFlow", {
      [PROTOCOL.construct]: takes([T]),
      "asStateFlow()": gives(builtIn("StateFlow", T)),
      [methods("update updateAndGet getAndUpdate")]: takes([takes([T])], T),
    }),
    "Channel ReceiveChannel": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [PROTOCOL.element]: T,
        "receive()": gives(T),
        "consumeEach()": takes([takes([T])]),
        [methods("receiveAsFlow consumeAsFlow")]: gives(flowOf(T)),
      },
    },
    "Deferred CompletableDeferred": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { [methods("await getCompleted")]: gives(T) },
    },
  },
  values: {
    [methods("withContext withTimeout withTimeoutOrNull coroutineScope supervisorScope runBlocking")]: endsWith(
      takes([], U),
      U,
    ),
    [methods("flow channelFlow callbackFlow emptyFlow")]: generic([], flowOf(U)),
    "flowOf()": gathers(U, flowOf(U)),
    "merge()": gathers(flowOf(U), flowOf(U)),
    "combine()": overloads(
      [2, 3, 4, 5].map((count) => {
        const sources = SOURCES.slice(0, count);
        return exactly([...sources.map(iterableOf), takes(sources, U)], flowOf(U), [...sources, U]);
      }),
    ),
    [extensions("asFlow")]: extension(builtIn("Iterable", T), [], flowOf(T)),
    [extensions("awaitAll")]: extension(builtIn("Iterable", builtIn("Deferred", T)), [], listOf(T)),
  },
  ofAnyReceiver: {
    async: endsWith(takes([], U), builtIn("Deferred", U)),
    "withLock withPermit withTransaction": endsWith(takes([], U), U),
    "suspendCoroutine suspendCancellableCoroutine": generic([], U),
  },
};

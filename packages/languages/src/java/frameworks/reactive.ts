// Reactor, RxJava and Mutiny. What a publisher emits is its element, so any of them fits `iterableOf`.
import { builtIn, type Expression, overloads, PROTOCOL, typeVariable, union } from "@vital/model";
import { gathers, generic, gives, iterableOf, K, methods, T, takes, U, V } from "../../facts/built-ins.ts";
import { exactly, type Library, type Types } from "../../facts/libraries.ts";
import { byClass, fluxOf, futureOf, listOf, monoOf, OTHER_BASES, optionalOf, SELF, streamOf } from "./types.ts";

type Wrap = (type: Expression) => Expression;

const W = typeVariable("W");
const wrapperNamed =
  (name: string): Wrap =>
  (type) =>
    builtIn(name, type);
const [observableOf, singleOf, maybeOf, flowableOf] = [
  wrapperNamed("Observable"),
  wrapperNamed("Single"),
  wrapperNamed("Maybe"),
  wrapperNamed("Flowable"),
];

/** These emit what they are given, and take no function of it. */
const PASSING = methods(
  "switchIfEmpty defaultIfEmpty onErrorResume onErrorResumeNext onErrorReturn onErrorReturnItem onErrorMap onErrorComplete onErrorContinue doOnError doOnSubscribe doOnComplete doOnCancel doOnDispose doOnTerminate doFinally doFirst subscribeOn publishOn observeOn timeout retry retryWhen repeat repeatWhen cache share log checkpoint contextWrite delay delayElement delayElements delaySubscription take takeLast skip debounce throttleFirst throttleLast sample startWith concatWith mergeWith onBackpressureBuffer onBackpressureDrop onBackpressureLatest hide or",
);
const INSPECTING = methods(
  "filter filterWhen doOnNext doOnSuccess doAfterNext doAfterSuccess delayUntil distinct distinctUntilChanged takeWhile takeUntil skipWhile skipUntil expand expandDeep sort sorted",
);

const flattening = (wrap: Wrap): Expression => generic([takes([T], iterableOf(U))], wrap(U));

function publisher(name: string, members: Record<string, Expression>): Types {
  const wrap = wrapperNamed(name);
  const common = {
    [PROTOCOL.element]: T,
    [PASSING]: gives(SELF),
    [INSPECTING]: takes([takes([T, T])], SELF),
    [methods("subscribe subscribeBy blockingSubscribe any all")]: takes([takes([T])]),
    [methods("map mapNotNull")]: generic([takes([T], U)], wrap(U)),
    [methods("flatMap concatMap switchMap flatMapSequential flatMapIterable concatMapIterable")]: flattening(wrap),
    [methods("cast ofType")]: byClass(wrap(U)),
    [methods("as to")]: generic([takes([SELF], U)], U),
    [methods("transform transformDeferred compose")]: generic([takes([SELF], iterableOf(U))], wrap(U)),
    [methods("block blockFirst blockLast blockingGet blockingFirst blockingLast blockingSingle")]: gives(T),
    "just()": gathers(U, wrap(U)),
    [methods("from fromIterable fromArray fromFuture fromCompletionStage")]: generic([iterableOf(U)], wrap(U)),
    [methods("merge concat firstWithValue")]: gathers(iterableOf(U), wrap(U)),
    [methods("fromCallable fromSupplier")]: generic([takes([], U)], wrap(U)),
    [methods("defer deferContextual")]: generic([takes([], iterableOf(U))], wrap(U)),
    [methods("empty error never create")]: generic([], wrap(U)),
    "zipWith()": overloads([
      exactly([iterableOf(U)], wrap(builtIn("Tuple2", T, U)), [U]),
      exactly([iterableOf(U), takes([T, U], V)], wrap(V), [U, V]),
    ]),
  };
  return { [name]: { typeParameters: [T], extends: [builtIn("Publisher", T)], members: { ...common, ...members } } };
}

const zipping = (wrap: Wrap): Expression =>
  overloads([
    exactly([K, V].map(iterableOf), wrap(builtIn("Tuple2", K, V)), [K, V]),
    exactly([K, V, W].map(iterableOf), wrap(builtIn("Tuple2", K, V, W)), [K, V, W]),
    exactly([iterableOf(K), iterableOf(V), exactly([K, V], U)], wrap(U), [K, V, U]),
  ]);

const OF_REACTOR = {
  "then()": generic([iterableOf(U)], monoOf(U)),
  "thenMany()": generic([iterableOf(U)], fluxOf(U)),
  "handle()": takes([takes([T])]),
};

const OF_RX = {
  "toObservable()": gives(observableOf(T)),
  "toFlowable()": gives(flowableOf(T)),
  [methods("toSingle first firstOrError last lastOrError single singleOrError")]: gives(singleOf(T)),
  [methods("toMaybe firstElement lastElement singleElement")]: gives(maybeOf(T)),
  "toList()": gives(singleOf(listOf(T))),
  "flatMapObservable()": flattening(observableOf),
  "flatMapCompletable()": takes([takes([T])]),
};

export const reactive: Library = {
  types: {
    Publisher: { typeParameters: [T], extends: [OTHER_BASES], members: { [PROTOCOL.element]: T } },
    ...publisher("Mono", {
      ...OF_REACTOR,
      "justOrEmpty()": generic([union([optionalOf(U), U])], monoOf(U)),
      "thenReturn()": generic([U], monoOf(U)),
      [methods("flatMapMany flatMapIterable")]: flattening(fluxOf),
      "zip()": zipping(monoOf),
      "zipWhen()": generic([takes([T], iterableOf(U))], monoOf(builtIn("Tuple2", T, U))),
      "flux()": gives(fluxOf(T)),
      "single()": gives(SELF),
      "blockOptional()": gives(optionalOf(T)),
      "toFuture()": gives(futureOf(T)),
      [methods("awaitSingle awaitSingleOrNull awaitFirst awaitFirstOrNull")]: gives(T),
    }),
    ...publisher("Flux", {
      ...OF_REACTOR,
      "zip()": zipping(fluxOf),
      "fromStream()": generic([streamOf(U)], fluxOf(U)),
      [methods("next single singleOrEmpty last elementAt")]: gives(monoOf(T)),
      [methods("collectList collectSortedList")]: takes([takes([T, T])], monoOf(listOf(T))),
      "collectMap()": overloads([
        exactly([takes([T], K)], monoOf(builtIn("Map", K, T)), [K]),
        exactly([takes([T], K), takes([T], V)], monoOf(builtIn("Map", K, V)), [K, V]),
      ]),
      "buffer()": gives(fluxOf(listOf(T))),
      "groupBy()": takes([takes([T])], fluxOf(fluxOf(T))),
      "toStream()": gives(streamOf(T)),
      "toIterable()": gives(builtIn("Iterable", T)),
      "asFlow()": gives(builtIn("Flow", T)),
    }),
    ...Object.assign(
      {},
      ...["Observable", "Flowable", "Single", "Maybe"].map((name) => {
        // Of many values come many, and of one comes one.
        const isMany = name === "Observable" || name === "Flowable";
        return publisher(name, {
          ...OF_RX,
          [methods("zip combineLatest")]: zipping(wrapperNamed(name)),
          [methods("flatMapSingle switchMapSingle concatMapSingle")]: flattening(
            isMany ? wrapperNamed(name) : singleOf,
          ),
          [methods("flatMapMaybe switchMapMaybe concatMapMaybe")]: flattening(isMany ? wrapperNamed(name) : maybeOf),
        });
      }),
    ),
    "PublishSubject BehaviorSubject ReplaySubject PublishRelay BehaviorRelay": {
      typeParameters: [T],
      extends: [observableOf(T)],
      members: {
        "getValue()": gives(T),
        [methods("create createDefault")]: generic([U], builtIn("PublishSubject", U)),
      },
    },
    ...publisher("Uni", { "chain()": flattening(wrapperNamed("Uni")), "invoke()": takes([takes([T])], SELF) }),
    "Tuple2 Tuple3": {
      typeParameters: [K, V, W],
      members: { "getT1()": gives(K), "getT2()": gives(V), "getT3()": gives(W), 0: K, 1: V, 2: W },
    },
  },
  values: { "Tuples:of()": exactly([K, V], builtIn("Tuple2", K, V), [K, V]) },
};

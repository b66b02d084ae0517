import { builtIn, type Expression, PROTOCOL, tuple, typeVariable, UNKNOWN, union } from "@vital/model";
import { gathers, generic, gives, iterableOf, K, T, takes, U, V } from "../../facts/built-ins.ts";
import { type Framework, from, genericIn, infers, likeArgument, promiseOf, SELF, shape } from "./framework.ts";

const MOST_OPERATORS = 8;
/** The members of an operator that changes what is emitted. Any other operator is taken to pass it on. */
const [INPUT, OUTPUT] = ["<input>", "<output>"];

const rxjs = (names: string): string => from("rxjs rxjs/operators", names);

export const observableOf = (type: Expression): Expression => builtIn("rxjs:Observable", type);

const sourceOf = (type: Expression): Expression => union([observableOf(type), promiseOf(type), iterableOf(type)]);
const observerOf = (type: Expression): Expression => union([takes([type]), shape({ next: takes([type]) })]);

/** An operator from `T` to its output. */
export const operatorOf = (parameters: Expression[], output: Expression): Expression =>
  infers(parameters, shape({ [INPUT]: T, [OUTPUT]: output }));

/** Each step's output is a type variable that stands for the step's input until an operator binds it. */
function pipe(): Expression {
  const [outputs, steps]: [Expression[], Expression[]] = [[], []];
  for (let index = 0; index < MOST_OPERATORS; index++) {
    const input = outputs.at(-1) ?? T;
    const output = typeVariable(`Step${index}`, builtIn("<unchanged>", input));
    outputs.push(output);
    steps.push(union([shape({ [INPUT]: input, [OUTPUT]: output }), output]));
  }
  return genericIn(outputs, steps, observableOf(outputs.at(-1) ?? T));
}

export const observables: Framework = {
  types: {
    [rxjs("Observable ConnectableObservable")]: {
      typeParameters: [T],
      members: {
        pipe: pipe(),
        "subscribe forEach": takes([observerOf(T)], builtIn("Subscription")),
        toPromise: gives(promiseOf(T)),
      },
    },
    [`${rxjs("Subject BehaviorSubject ReplaySubject AsyncSubject")} @angular/core:EventEmitter`]: {
      typeParameters: [T],
      extends: [observableOf(T)],
      members: {
        [`${PROTOCOL.construct} next emit`]: takes([T]),
        value: T,
        getValue: gives(T),
        asObservable: gives(SELF),
      },
    },
    [rxjs("OperatorFunction")]: { typeParameters: [K, V], members: { [INPUT]: K, [OUTPUT]: V } },
    [rxjs("MonoTypeOperatorFunction")]: likeArgument,
    "<unchanged>": likeArgument,
  },
  values: {
    [rxjs("of")]: generic([U], observableOf(U)),
    [rxjs("from")]: generic([sourceOf(U)], observableOf(U)),
    [rxjs("defer")]: generic([gives(sourceOf(U))], observableOf(U)),
    [rxjs("merge concat race")]: gathers(sourceOf(U), observableOf(U)),
    [rxjs("combineLatest forkJoin zip")]: infers(
      [tuple([T, U, K, V].map(observableOf))],
      observableOf(tuple([T, U, K, V])),
    ),
    [rxjs("firstValueFrom lastValueFrom")]: generic([observableOf(U)], promiseOf(U)),

    [rxjs("tap")]: generic([observerOf(U)], U),
    [rxjs(
      "filter find first last single takeWhile skipWhile distinct distinctUntilChanged debounce throttle delayWhen",
    )]: generic([takes([U, U])], U),
    [rxjs("map")]: operatorOf([takes([T], U)], U),
    [rxjs("switchMap mergeMap concatMap exhaustMap flatMap expand")]: operatorOf([takes([T], sourceOf(U))], U),
    [rxjs("switchMapTo mergeMapTo concatMapTo")]: operatorOf([sourceOf(U)], U),
    [rxjs("mapTo")]: operatorOf([U], U),
    [rxjs("scan reduce")]: operatorOf([takes([U, T], U), U], U),
    [rxjs("withLatestFrom combineLatestWith zipWith")]: operatorOf([sourceOf(U), sourceOf(K)], tuple([UNKNOWN, U, K])),
    [rxjs(
      "pluck toArray pairwise buffer bufferCount bufferTime bufferToggle bufferWhen window windowCount windowTime " +
        "windowToggle windowWhen groupBy count every isEmpty findIndex sequenceEqual timestamp timeInterval " +
        "materialize dematerialize mergeAll concatAll switchAll exhaustAll zipAll combineLatestAll mergeScan switchScan",
    )]: operatorOf([], UNKNOWN),
  },
};

import { builtIn, type Expression, functionOf, overloads, PROTOCOL, union } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { type Framework, from, genericIn, shape } from "./framework.ts";

const zustand = (names: string): string => from("zustand zustand/vanilla zustand/react zustand/traditional", names);
const storeOf = (state: Expression): Expression => builtIn("zustand:StoreApi", state);
const setterOf = (state: Expression): Expression => takes([union([takes([state], state), state])]);

/** `T` is the state as it is declared, and `U` is the literal that implements it. A call of an action reaches both. */
const state = union([U, T]);
const creator = takes([setterOf(state), gives(state), storeOf(state)], U);
/** Tells a middleware the declared state. */
const creatorOfDeclared = takes([setterOf(T), gives(T)], U);

const withNoArguments = (returns: Expression, typeParameters?: Expression[]): Expression =>
  functionOf({ typeParameters, parameters: [], returns });
const withArguments = (typeParameters: Expression[], first: Expression, returns: Expression): Expression =>
  functionOf({ typeParameters, parameters: [first, first], optional: 1, returns });

const create = overloads([
  withNoArguments(generic([creator], storeOf(state)), [T]),
  withArguments([T, U], creator, storeOf(state)),
]);

export const zustandStores: Framework = {
  types: {
    [zustand("StoreApi")]: {
      typeParameters: [T],
      members: {
        [PROTOCOL.call]: overloads([withNoArguments(T), withArguments([U], takes([T], U), U)]),
        "getState getInitialState": gives(T),
        setState: setterOf(T),
        subscribe: takes([takes([T, T])]),
      },
    },
    [zustand("StateCreator")]: {
      typeParameters: [T],
      members: { [PROTOCOL.call]: takes([setterOf(T), gives(T), storeOf(T)], T) },
    },
  },
  values: {
    [zustand("create createStore createWithEqualityFn default")]: create,
    [zustand("useStore useStoreWithEqualityFn")]: overloads([
      functionOf({ typeParameters: [T], parameters: [shape({ getState: gives(T) })], returns: T }),
      genericIn([T, U], [shape({ getState: gives(T) }), takes([T], U), U], U),
    ]),
    [`${from("zustand/middleware", "persist devtools subscribeWithSelector")} zustand/middleware/immer:immer zundo:temporal`]:
      genericIn([T, U], [creator], creatorOfDeclared),
    "zustand/middleware:combine": genericIn([T, U], [T, creator], gives(state)),
    [from("zustand/shallow zustand/react/shallow", "useShallow")]: genericIn([T, U], [takes([T], U)], takes([T], U)),
  },
};

import { typeVariable, UNKNOWN, union } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { signalOf } from "./angular.ts";
import { type Framework, from, genericIn } from "./framework.ts";
import { observableOf, operatorOf } from "./rxjs.ts";

/** A feature of a signal store stands for the members that it adds. */
const FEATURES = Array.from({ length: 10 }, (_, index) => typeVariable(`Feature${index}`));

export const ngrx: Framework = {
  types: {
    "@ngrx/store:Store": {
      typeParameters: [T],
      extends: [observableOf(T)],
      members: {
        select: generic([takes([T], U)], observableOf(U)),
        selectSignal: generic([takes([T], U)], signalOf(U)),
      },
    },
  },
  values: {
    "@ngrx/store:select": operatorOf([takes([T], U)], U),
    [from("@ngrx/effects @ngrx/operators", "ofType concatLatestFrom")]: operatorOf([], UNKNOWN),
    "@ngrx/signals:signalStore": genericIn(FEATURES, FEATURES, gives(union(FEATURES))),
    "@ngrx/signals:signalStoreFeature": genericIn(FEATURES, FEATURES, union(FEATURES)),
    [from("@ngrx/signals", "withMethods withComputed withProps")]: generic([gives(U)], U),
  },
};

import { type Expression, functionOf, overloads, typeVariable, UNKNOWN, union } from "@vital/model";
import { gives, K, T, U, V } from "../../facts/built-ins.ts";
import { type Framework, identity, shape, THIS_TYPE } from "./framework.ts";

const [STATE, ACTIONS, GETTERS, SETUP] = [T, U, K, V];
const store = union([STATE, ACTIONS, GETTERS, SETUP]);
const onStore = (members: Expression): Expression => union([members, shape({ [THIS_TYPE]: store })]);
const options = shape({ state: gives(STATE), actions: onStore(ACTIONS), getters: onStore(GETTERS) });

const defineStore = (parameters: Expression[], optional?: number): Expression =>
  functionOf({
    typeParameters: [typeVariable("Id"), STATE, GETTERS, ACTIONS, SETUP],
    parameters,
    optional,
    returns: gives(store),
  });

export const pinia: Framework = {
  values: {
    "pinia:defineStore": overloads([
      defineStore([options]),
      defineStore([UNKNOWN, union([options, gives(SETUP)]), UNKNOWN], 1),
    ]),
    "pinia:storeToRefs": identity,
  },
};

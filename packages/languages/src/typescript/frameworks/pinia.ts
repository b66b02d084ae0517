import { type Expression, typeVariable, union } from "@vital/model";
import { gives, K, T, takes, U, V } from "../../facts/built-ins.ts";
import { type Framework, genericIn, identity, shape, THIS_TYPE } from "./framework.ts";

const [STATE, ACTIONS, GETTERS, SETUP] = [T, U, K, V];
const store = union([STATE, ACTIONS, GETTERS, SETUP]);
const onStore = (members: Expression): Expression => union([members, shape({ [THIS_TYPE]: store })]);
const options = shape({ state: gives(STATE), actions: onStore(ACTIONS), getters: onStore(GETTERS) });

export const pinia: Framework = {
  values: {
    // The options may also come first, with the id among them.
    "pinia:defineStore": genericIn(
      [typeVariable("Id"), STATE, GETTERS, ACTIONS, SETUP],
      [options, union([options, takes([], SETUP)])],
      gives(store),
    ),
    "pinia:storeToRefs": identity,
  },
};

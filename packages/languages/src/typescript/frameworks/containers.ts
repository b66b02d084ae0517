// The containers of tsyringe, Inversify and TypeDI.
import { builtIn } from "@vital/model";
import { gives, U } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { byClass, type Framework, from, promiseOf, SELF, token } from "./framework.ts";

export const containers: Framework = {
  types: {
    [`tsyringe:DependencyContainer inversify:Container ${from("typedi", "Container ContainerInstance default")}`]: {
      members: {
        "get resolve": byClass(),
        "getAll resolveAll getMany": byClass(arrayOf(U)),
        getAsync: byClass(promiseOf(U)),
        getAllAsync: byClass(promiseOf(arrayOf(U))),
        "createChild createChildContainer of": gives(SELF),
      },
    },
    "typedi:Token tsyringe:InjectionToken inversify:ServiceIdentifier": token,
  },
  values: { "tsyringe:container": builtIn("tsyringe:DependencyContainer") },
};

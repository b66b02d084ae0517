// The functions by which Vue and Nuxt declare components and fetch their data.
import { builtIn, type Expression, PROTOCOL, UNKNOWN } from "@vital/model";
import { generic, gives, U } from "../../facts/built-ins.ts";
import { eventually, type Framework, from, identity, promiseOf, shape } from "./framework.ts";
import { refOf } from "./vue.ts";

/** What is fetched can be read at once, or awaited. */
function fetched(type: Expression): Expression {
  const result = shape({ data: refOf(type), [PROTOCOL.rest]: builtIn("") });
  return shape({ [PROTOCOL.awaited]: result, [PROTOCOL.rest]: result });
}

export const vueComponents: Framework = {
  values: {
    [`${from("vue vue-demi @vue/composition-api", "defineComponent withDefaults")} vue:extend defineNuxtComponent`]:
      identity,
    "vue:defineModel": generic([], refOf(U)),
    "nuxt:useState": generic([UNKNOWN, gives(U)], refOf(U)),
    [from("nuxt", "useAsyncData useLazyAsyncData")]: generic([gives(eventually(U)), gives(eventually(U))], fetched(U)),
    [from("nuxt", "useFetch useLazyFetch")]: generic([], fetched(U)),
    "nuxt:$fetch": generic([], promiseOf(U)),
  },
};

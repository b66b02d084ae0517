// The functions that declare components and hold their state.
import { builtIn, type Expression, PROTOCOL, UNKNOWN } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { eventually, type Framework, from, identity, infers, promiseOf, shape } from "../frameworks/framework.ts";
import { refOf } from "../frameworks/vue.ts";

const storeOf = (type: Expression): Expression => builtIn("svelte/store:Readable", type);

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

export const svelte: Framework = {
  types: {
    [from("svelte/store", "Readable Writable")]: {
      typeParameters: [T],
      members: { subscribe: takes([takes([T])]), set: takes([T]), update: takes([takes([T], T)]) },
    },
  },
  values: {
    [from("svelte/store", "readable writable")]: generic([U], storeOf(U)),
    "svelte/store:derived": infers([storeOf(T), takes([T], U)], storeOf(U)),
    "svelte/store:readonly": identity,
    "svelte/store:get": generic([shape({ subscribe: takes([takes([U])]) })], U),
    "svelte:getContext": generic([], U),
    "svelte:untrack": generic([gives(U)], U),
    $state: shape({ [`${PROTOCOL.call} raw snapshot eager`]: identity }),
    $derived: shape({ [PROTOCOL.call]: identity, by: generic([gives(U)], U) }),
    "$bindable $props": identity,
  },
};

import { builtIn, type Expression, PROTOCOL, UNKNOWN, union } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { type Framework, from, identity, shape, token } from "./framework.ts";

/** The member of a ref that a template reads in its place. */
export const UNWRAPPED = "<unwrapped>";

const vue = (names: string): string =>
  from("vue vue-demi @vue/reactivity @vue/runtime-core @vue/composition-api", names);

export const refOf = (type: Expression): Expression => builtIn("vue:Ref", type);

const source = union([refOf(U), gives(U), U]);

export const vueReactivity: Framework = {
  types: {
    [vue("Ref ShallowRef ComputedRef WritableComputedRef ModelRef TemplateRef ToRef MaybeRef MaybeRefOrGetter")]: {
      typeParameters: [T],
      // A store or a reactive object unwraps the refs that it holds, so a ref also stands for its value.
      members: { [`value ${UNWRAPPED} ${PROTOCOL.rest}`]: T },
    },
    [vue("Reactive ShallowReactive UnwrapRef UnwrapNestedRefs DeepReadonly Raw")]: {
      typeParameters: [T],
      members: { [PROTOCOL.rest]: T },
    },
    [vue("InjectionKey")]: token,
  },
  values: {
    [vue("ref shallowRef")]: generic([union([refOf(U), U])], refOf(U)),
    [vue("useTemplateRef")]: generic([], refOf(U)),
    [vue("computed")]: generic([union([gives(U), shape({ get: gives(U), set: takes([U]) })])], refOf(U)),
    [vue("toRef")]: generic([union([refOf(U), gives(U)])], refOf(U)),
    [vue("reactive shallowReactive readonly shallowReadonly markRaw toRaw toRefs proxyRefs")]: identity,
    [vue("unref")]: generic([union([refOf(U), U])], U),
    [vue("toValue")]: generic([source], U),
    [vue("watch")]: generic([source, takes([U, U])], UNKNOWN),
    [vue("inject")]: generic([gives(U), U], U),
  },
};

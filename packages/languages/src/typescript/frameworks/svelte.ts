// Svelte's stores and runes.
import { builtIn, type Expression, PROTOCOL } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { type Framework, from, identity, infers, shape } from "./framework.ts";

const storeOf = (type: Expression): Expression => builtIn("svelte/store:Readable", type);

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

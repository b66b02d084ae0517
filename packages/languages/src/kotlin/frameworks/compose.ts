// Jetpack Compose and Paging.
import { builtIn, type Expression, functionOf, PROTOCOL, UNKNOWN } from "@vital/model";
import { gathers, generic, gives, iterableOf, K, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { endsWith, listOf, OTHER_BASES, SELF } from "../../java/frameworks/types.ts";
import { extension, extensions } from "./signatures.ts";

const stateOf = (type: Expression): Expression => builtIn("State", type);

/** The list comes first and the content last, with a key and a type between them or not. */
const listing = (content: Expression): Expression =>
  functionOf({
    typeParameters: [U],
    parameters: [iterableOf(U), content, content, content],
    optional: 2,
    endsWithCallback: true,
    returns: UNKNOWN,
  });

export const compose: Library = {
  types: {
    "State MutableState": { typeParameters: [T], extends: [OTHER_BASES], members: { "getValue()": gives(T), 0: T } },
    "CompositionLocal ProvidableCompositionLocal": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { ".current": T },
    },
    PagingSource: { typeParameters: [K, T], extends: [OTHER_BASES] },
    Pager: {
      typeParameters: [K, T],
      members: {
        [PROTOCOL.construct]: endsWith(takes([], builtIn("PagingSource", K, T))),
        ".flow": builtIn("Flow", builtIn("PagingData", T)),
      },
    },
    PagingData: {
      typeParameters: [T],
      members: {
        [PROTOCOL.element]: T,
        "filter()": takes([takes([T])], SELF),
        "map()": generic([takes([T], U)], builtIn("PagingData", U)),
      },
    },
  },
  values: {
    [methods("remember rememberSaveable")]: endsWith(takes([], U), U),
    [methods("mutableStateOf rememberUpdatedState produceState")]: generic([U], stateOf(U)),
    "derivedStateOf()": endsWith(takes([], U), stateOf(U)),
    "mutableStateListOf()": gathers(U, listOf(U)),
    [methods("compositionLocalOf staticCompositionLocalOf")]: endsWith(takes([], U), builtIn("CompositionLocal", U)),
    [extensions("observeAsState")]: extension(builtIn("LiveData", T), [T], stateOf(T)),
  },
  ofAnyReceiver: { items: listing(takes([U])), itemsIndexed: listing(takes([UNKNOWN, U])) },
};

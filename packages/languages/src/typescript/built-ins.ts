import {
  awaited,
  builtIn,
  declared,
  type Expression,
  PROTOCOL,
  record,
  type Surface,
  selfOf,
  tuple,
  typeVariable,
  UNKNOWN,
  union,
} from "@vital/model";
import { describeBuiltIns, generic, gives, iterableOf, K, T, takes, U, V } from "../facts/built-ins.ts";
import { frameworks } from "./frameworks/all.ts";
import { eventually, genericIn, promiseOf, THIS_TYPE } from "./frameworks/framework.ts";
import { arrayOf } from "./types.ts";

const { element, item, construct, rest } = PROTOCOL;
const STRING = builtIn("string");
const itemsOf = (type: Expression): Expression => record([[item, type]]);
const ITEMS = Array.from({ length: 8 }, (_, index) => typeVariable(`Item${index}`));
const step = record([["value", T]]);

export const builtIns = (): Surface =>
  describeBuiltIns(
    {
      "Array ReadonlyArray ArrayLike Set ReadonlySet WeakSet Iterable AsyncIterable ReadableStream": {
        typeParameters: [T],
        members: {
          [`${element} ${item}`]: T,
          [construct]: takes([iterableOf(T)]),
          "at pop shift": gives(T),
          "find findLast": takes([takes([T])], T),
          "forEach some every findIndex findLastIndex": takes([takes([T])]),
          filter: takes([takes([T])], arrayOf(T)),
          "sort toSorted": takes([takes([T, T])], arrayOf(T)),
          "slice splice concat reverse toReversed values keys": gives(arrayOf(T)),
          "push unshift add": takes([T]),
          entries: gives(arrayOf(tuple([UNKNOWN, T]))),
          map: generic([takes([T], U)], arrayOf(U)),
          flatMap: generic([takes([T], union([arrayOf(U), U]))], arrayOf(U)),
          "reduce reduceRight": generic([takes([U, T]), U], U),
          from: generic([iterableOf(U)], arrayOf(U)),
          join: gives(STRING),
        },
      },
      "Iterator IterableIterator Generator AsyncIterator AsyncIterableIterator AsyncGenerator": {
        typeParameters: [T],
        members: { [element]: T, next: gives(step) },
      },
      "Map ReadonlyMap WeakMap": {
        typeParameters: [K, V],
        members: {
          [element]: tuple([K, V]),
          [construct]: takes([iterableOf(tuple([K, V]))]),
          get: gives(V),
          set: takes([K, V], selfOf(declared("Map"))),
          keys: gives(arrayOf(K)),
          values: gives(arrayOf(V)),
          entries: gives(arrayOf(tuple([K, V]))),
          forEach: takes([takes([V, K])]),
        },
      },
      Record: { typeParameters: [K, V], members: { [item]: V, [rest]: UNKNOWN } },
      "Promise PromiseLike": {
        typeParameters: [T],
        members: {
          [PROTOCOL.awaited]: awaited(T),
          // biome-ignore lint/suspicious/noThenProperty: this describes a promise, and is never awaited
          then: generic([takes([T], eventually(U))], promiseOf(U)),
          "catch finally": gives(promiseOf(T)),
          resolve: generic([eventually(U)], promiseOf(U)),
          all: genericIn(
            [U, ...ITEMS],
            [union([tuple(ITEMS.map(eventually)), iterableOf(eventually(U))])],
            promiseOf(tuple(ITEMS, arrayOf(U))),
          ),
          "race any": generic([iterableOf(eventually(U))], promiseOf(U)),
        },
      },
      WeakRef: { typeParameters: [T], members: { [construct]: takes([T]), deref: gives(T) } },
      string: {
        isSealed: true,
        members: {
          "trim slice substring replace replaceAll toLowerCase toUpperCase": gives(STRING),
          split: gives(arrayOf(STRING)),
        },
      },
      number: { isSealed: true },
      boolean: { isSealed: true },
      "<root>": { members: { "toString valueOf hasOwnProperty call apply bind": gives(UNKNOWN) } },
      ThisType: { typeParameters: [T], members: { [THIS_TYPE]: T, [rest]: UNKNOWN } },
      ...Object.assign({}, ...frameworks.map(({ types }) => types)),
    },
    {
      Object: record([
        ["freeze", generic([U], U)],
        ["assign", takes([T, U], union([T, U]))],
        ["values", generic([itemsOf(U)], arrayOf(U))],
        ["entries", generic([itemsOf(U)], arrayOf(tuple([STRING, U])))],
        ["keys", gives(arrayOf(STRING))],
        [rest, builtIn("")],
      ]),
      ...Object.assign({}, ...frameworks.map(({ values }) => values)),
    },
  );

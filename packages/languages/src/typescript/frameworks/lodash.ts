import { builtIn, type Expression, union } from "@vital/model";
import { iterableOf, T, takes, U } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { type Framework, from, identity, infers } from "./framework.ts";

const STRING = builtIn("string");

/** Each function is also a module of its own. */
const lodash = (names: string): string =>
  [
    from("lodash lodash-es underscore es-toolkit es-toolkit/compat", names),
    ...names.split(" ").map((name) => `lodash/${name}:default lodash-es/${name}:default`),
  ].join(" ");

/** A function of a list of `T`, and of a callback that makes a `U` of each. */
const overItems = (returns: Expression, made = U): Expression => infers([iterableOf(T), takes([T], made)], returns);

export const lodashFunctions: Framework = {
  values: {
    [lodash(
      "filter reject remove sortBy orderBy uniq uniqBy compact take takeRight drop reverse shuffle without difference",
    )]: overItems(arrayOf(T)),
    [lodash("find findLast first head last nth sample minBy maxBy")]: overItems(T),
    [lodash("each forEach some every findIndex sumBy countBy")]: overItems(builtIn("")),
    [lodash("map")]: overItems(arrayOf(U)),
    [lodash("flatMap")]: overItems(arrayOf(U), union([arrayOf(U), U])),
    [lodash("chunk partition")]: overItems(arrayOf(arrayOf(T))),
    [lodash("keyBy")]: overItems(builtIn("Record", STRING, T)),
    [lodash("groupBy")]: overItems(builtIn("Record", STRING, arrayOf(T))),
    [lodash("clone cloneDeep pick omit")]: identity,
  },
};

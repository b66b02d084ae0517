// Laravel's collections and paginators, and Doctrine's collections.
import { builtIn, type Expression, UNKNOWN } from "@vital/model";
import { generic, gives, iterableOf, T, takes, U } from "../../facts/built-ins.ts";
import { arrayOf, type BuiltInTypes } from "../built-ins.ts";
import { named, SELF, within } from "./keys.ts";

export const collectionOf = (element: Expression): Expression => builtIn("illuminate\\support\\collection", element);

const NAMES = [
  within("Illuminate\\Support", "Collection LazyCollection Enumerable"),
  within("Illuminate\\Database\\Eloquent", "Collection"),
  within("Illuminate\\Pagination", "LengthAwarePaginator Paginator CursorPaginator"),
  within("Illuminate\\Contracts\\Pagination", "LengthAwarePaginator Paginator CursorPaginator"),
  within("Doctrine\\Common\\Collections", "Collection ArrayCollection ReadableCollection"),
];

export const COLLECTION_TYPES: BuiltInTypes = {
  [NAMES.join(" ")]: {
    typeParameters: [T],
    extends: [arrayOf(T)],
    members: {
      [named(`each filter reject sort sortBy sortByDesc sortDesc unique keyBy values reverse shuffle take skip slice merge
        concat diff intersect except only where whereIn whereNotIn whereNull whereNotNull push prepend add load loadMissing
        loadCount fresh makeHidden makeVisible toBase collect lazy takeWhile takeUntil skipWhile skipUntil forPage
        getCollection appends withQueryString matching`)]: takes([takes([T, T])], SELF),
      [named("first firstOrFail firstWhere last sole find get pop shift pull random current")]: takes([takes([T])], T),
      [named("all items getValues toArray")]: gives(arrayOf(T)),
      [named(
        "contains doesntContain every some search sum avg min max countBy mapWithKeys mapToGroups transform through",
      )]: takes([takes([T])]),
      [named("groupBy partition chunk split")]: takes([takes([T])], collectionOf(collectionOf(T))),
      [named("tap when unless")]: takes([takes([SELF]), takes([SELF])], SELF),
      [named("reduce")]: takes([takes([UNKNOWN, T])]),
      [named("map")]: generic([takes([T], U)], collectionOf(U)),
      [named("flatMap")]: generic([takes([T], iterableOf(U))], collectionOf(U)),
      [named("mapInto whereInstanceOf")]: generic([U], collectionOf(U)),
      [named("make wrap")]: generic([iterableOf(U)], collectionOf(U)),
      // As in `$users->each->notify()`.
      ".each .map .filter .reject .every .contains .sum .sortBy .keyBy .groupBy .flatMap .first": T,
    },
  },
};

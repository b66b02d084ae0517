import { builtIn, type Expression, PROTOCOL, type Surface } from "@vital/model";
import { describeBuiltIns, generic, gives, K, methods, T, U, V } from "../facts/built-ins.ts";

const { element, item } = PROTOCOL;

/** What `->` and `*` lead to, on something that is no plain pointer. */
export const TARGET = "<target>";

const pointerTo = (type: Expression): Expression => builtIn("unique_ptr", type);
const pair = builtIn("pair", K, V);

export const builtIns = (): Surface =>
  describeBuiltIns(
    {
      "unique_ptr shared_ptr weak_ptr optional atomic reference_wrapper iterator const_iterator StatusOr expected": {
        typeParameters: [T],
        members: { [TARGET]: T, [methods("get release value value_or load")]: gives(T), "lock()": gives(pointerTo(T)) },
      },
      "vector list deque array set multiset unordered_set queue stack priority_queue span initializer_list": {
        typeParameters: [T],
        members: {
          [`${element} ${item}`]: T,
          [methods("at front back top data")]: gives(T),
          [methods("begin end cbegin cend rbegin rend find lower_bound upper_bound")]: gives(pointerTo(T)),
          "iterator const_iterator": pointerTo(T),
        },
      },
      "map multimap unordered_map flat_hash_map": {
        typeParameters: [K, V],
        members: {
          [element]: pair,
          [item]: V,
          "at()": gives(V),
          [methods("begin end cbegin cend find lower_bound upper_bound")]: gives(pointerTo(pair)),
          "iterator const_iterator": pointerTo(pair),
        },
      },
      pair: { typeParameters: [K, V], members: { ".first 0": K, ".second 1": V } },
    },
    {
      [methods("make_unique make_shared static_pointer_cast dynamic_pointer_cast")]: generic([], pointerTo(U)),
      [methods("move forward ref cref")]: generic([U], U),
    },
  );

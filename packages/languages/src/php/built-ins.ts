import { builtIn, type Expression, PROTOCOL, UNKNOWN } from "@vital/model";
import { type describeBuiltIns, generic, iterableOf, methods, T, takes, U } from "../facts/built-ins.ts";

export type BuiltInTypes = Parameters<typeof describeBuiltIns>[0];

/** What gets the calls of the methods that a class lacks. */
export const FORWARDS = "<forwards>";

/** Of a type that may have methods which no declaration shows. A call that ends here is unresolved. */
export const UNDECLARED = "<undeclared>";

export const arrayOf = (type: Expression): Expression => builtIn("array", type);

export const CORE_TYPES: BuiltInTypes = {
  "array list non-empty-array non-empty-list iterable traversable iterator iteratoraggregate generator arrayiterator arrayobject":
    {
      typeParameters: [T],
      members: { [`${PROTOCOL.element} ${PROTOCOL.item}`]: T },
    },
};

export const CORE_FUNCTIONS: Record<string, Expression> = {
  [methods("array_pop array_shift end reset current")]: generic([iterableOf(U)], U),
  [methods("array_values array_reverse array_slice array_merge array_unique iterator_to_array")]: generic(
    [iterableOf(U)],
    arrayOf(U),
  ),
  [methods("array_filter usort uasort array_walk")]: generic([iterableOf(U), takes([U, U])], arrayOf(U)),
  "array_map()": takes([takes([T], U), iterableOf(T), UNKNOWN], arrayOf(U)),
};

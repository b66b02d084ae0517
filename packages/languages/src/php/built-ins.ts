import { builtIn, type Expression, PROTOCOL, type Surface, UNKNOWN } from "@vital/model";
import { describeBuiltIns, generic, iterableOf, methods, T, takes, U } from "../facts/built-ins.ts";

export const arrayOf = (type: Expression): Expression => builtIn("array", type);

export const builtIns = (): Surface =>
  describeBuiltIns(
    {
      "array list non-empty-array non-empty-list iterable traversable iterator iteratoraggregate generator arrayiterator arrayobject":
        {
          typeParameters: [T],
          members: { [`${PROTOCOL.element} ${PROTOCOL.item}`]: T },
        },
    },
    {
      [methods("array_pop array_shift end reset current")]: generic([iterableOf(U)], U),
      [methods("array_values array_reverse array_slice array_merge array_unique iterator_to_array")]: generic(
        [iterableOf(U)],
        arrayOf(U),
      ),
      [methods("array_filter usort uasort array_walk")]: generic([iterableOf(U), takes([U, U])], arrayOf(U)),
      "array_map()": takes([takes([T], U), iterableOf(T), UNKNOWN], arrayOf(U)),
    },
  );

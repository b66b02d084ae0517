import { builtIn, PROTOCOL, record, type Surface, tuple, UNKNOWN } from "@vital/model";
import { describeBuiltIns, generic, gives, K, T, U, V } from "../facts/built-ins.ts";

const { element, item } = PROTOCOL;

/** An element is what `range` gives: a value for each name before it. */
export const builtIns = (): Surface =>
  describeBuiltIns(
    {
      slice: { typeParameters: [T], members: { [element]: tuple([UNKNOWN, T]), [item]: T } },
      "map Seq2": { typeParameters: [K, V], members: { [element]: tuple([K, V]), [item]: V } },
      "chan Seq": { typeParameters: [T], members: { [element]: tuple([T]), [item]: T } },
      Pointer: { typeParameters: [T], members: { "Load Swap": gives(T) } },
    },
    {
      // From the packages `slices`, `maps` and `sync`.
      "Clone Compact Concat DeleteFunc Backward": generic([U], U),
      Values: generic([record([[item, U]])], builtIn("Seq", U)),
      "Collect Sorted SortedFunc": generic([builtIn("Seq", U)], builtIn("slice", U)),
      "OnceValue OnceValues": generic([U], U),
    },
  );

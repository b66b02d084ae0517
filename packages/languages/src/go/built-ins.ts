import { PROTOCOL, tuple, UNKNOWN } from "@vital/model";
import { describeBuiltIns, gives, K, T, V } from "../facts/built-ins.ts";

const { element, item } = PROTOCOL;

/** An element is what `range` gives: a value for each name before it. */
export const builtIns = describeBuiltIns({
  slice: { typeParameters: [T], members: { [element]: tuple([UNKNOWN, T]), [item]: T } },
  "map Seq2": { typeParameters: [K, V], members: { [element]: tuple([K, V]), [item]: V } },
  "chan Seq": { typeParameters: [T], members: { [element]: tuple([T]), [item]: T } },
  Pointer: { typeParameters: [T], members: { "Load Swap": gives(T) } },
});

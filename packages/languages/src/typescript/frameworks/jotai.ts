import { builtIn, type Expression, tuple, union } from "@vital/model";
import { generic, T, takes, U } from "../../facts/built-ins.ts";
import { type Framework, from } from "./framework.ts";

const atomOf = (type: Expression): Expression => builtIn("jotai:Atom", type);
const read = generic([atomOf(U)], U);

export const jotai: Framework = {
  types: { [from("jotai", "Atom PrimitiveAtom WritableAtom")]: { typeParameters: [T] } },
  values: {
    "jotai:atom": generic([union([takes([read], U), U]), takes([read])], atomOf(U)),
    "jotai:useAtom": generic([atomOf(U)], tuple([U])),
    "jotai:useAtomValue": read,
  },
};

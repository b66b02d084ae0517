import { UNKNOWN } from "@vital/model";
import type { FormulaSyntax } from "../../formulas/syntax.ts";
import { grpc } from "./grpc.ts";

/** Stubs are known by their types, so only the includes are read. */
export const formulas: FormulaSyntax = {
  frameworks: [grpc],
  lowerValue: () => UNKNOWN,
  lowerType: () => UNKNOWN,
  values: {},
  calls: {},
  functions: {},
  bindings: {},
  returns: {},
  imports: { "#include": (node) => node.first?.text },
};

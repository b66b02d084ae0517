import type { Framework } from "@vital/model";
import { shapes } from "../../formulas/shapes.ts";
import { grpc } from "./grpc.ts";
import { strings } from "./strings.ts";

export const frameworks: readonly Framework[] = [strings, grpc, shapes];

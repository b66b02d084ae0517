import type { Framework } from "@vital/model";
import { shapes } from "../../formulas/shapes.ts";
import { grpc } from "./grpc.ts";
import { environment, strings } from "./strings.ts";

export const frameworks: readonly Framework[] = [strings, environment, grpc, shapes];

import type { Framework } from "@vital/model";
import { shapes } from "../../formulas/shapes.ts";
import { axios } from "./axios.ts";
import { express } from "./express.ts";
import { fetchApi } from "./fetch.ts";
import { grpc } from "./grpc.ts";
import { strings } from "./strings.ts";

export const frameworks: readonly Framework[] = [strings, express, fetchApi, axios, grpc, shapes];

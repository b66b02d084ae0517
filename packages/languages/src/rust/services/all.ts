import type { Framework } from "@vital/model";
import { shapes } from "../../formulas/shapes.ts";
import { builders, clients, testClients } from "./clients.ts";
import { grpc } from "./grpc.ts";
import { actix, attributes, axum, rocket } from "./routers.ts";
import { strings } from "./strings.ts";
import { lapin, nats, rdkafka, redis } from "./topics.ts";

export const frameworks: readonly Framework[] = [
  strings,
  ...[axum, actix, rocket, attributes],
  ...[clients, builders, testClients],
  ...[rdkafka, lapin, nats, redis],
  grpc,
  // A struct's literal sends nothing.
  { ...shapes, otherwise: (call) => (call.values().length > 0 ? shapes.otherwise?.(call) : undefined) },
];

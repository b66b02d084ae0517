import type { Framework } from "@vital/model";
import { shapes } from "../../formulas/shapes.ts";
import { clients } from "./clients.ts";
import { grpc } from "./grpc.ts";
import { drawnRoutes, rails } from "./rails.ts";
import { rack, sinatra } from "./sinatra.ts";
import { strings } from "./strings.ts";
import { namedRoutes, testClients } from "./tests.ts";
import { topics } from "./topics.ts";

/** Several have a bare `get`, and the first that a file uses is meant. */
export const frameworks: readonly Framework[] = [
  strings,
  namedRoutes,
  rails,
  drawnRoutes,
  testClients,
  ...clients,
  rack,
  sinatra,
  ...topics,
  grpc,
  // A block that a client's `get` is given is no handler.
  { ...shapes, types: undefined },
];

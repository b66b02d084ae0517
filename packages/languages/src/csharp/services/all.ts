import type { Framework } from "@vital/model";
import { kiota } from "../../formulas/kiota.ts";
import { messages } from "../../formulas/messages.ts";
import { shapes } from "../../formulas/shapes.ts";
import { aspire } from "./aspire.ts";
import { cap, dapr, kafka, nats, rabbitMq, redis, serviceBus } from "./brokers.ts";
import { buses } from "./buses.ts";
import { configuration } from "./configuration.ts";
import { controllers, conventionalActions } from "./controllers.ts";
import { grpc } from "./grpc.ts";
import { httpClient, webRequests } from "./http-client.ts";
import { minimalApis } from "./minimal-apis.ts";
import { declaredClients, flurl, restSharp } from "./rest-clients.ts";
import { strings } from "./strings.ts";

const servers = [controllers, conventionalActions, minimalApis];
const clients = [httpClient, webRequests, declaredClients, restSharp, flurl, kiota("Microsoft.Kiota", "base")];
const topics = [kafka, rabbitMq, nats, redis, serviceBus, cap, dapr, buses];

export const frameworks: readonly Framework[] = [
  strings,
  configuration,
  aspire,
  ...servers,
  ...clients,
  ...topics,
  grpc,
  shapes,
  messages,
];

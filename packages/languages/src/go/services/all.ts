import type { Framework } from "@vital/model";
import { contextClient, goSwagger, httpClient, httpexpect, httptest, resty, stubs, tracedClient } from "./clients.ts";
import { configuration } from "./configuration.ts";
import { gorilla } from "./gorilla.ts";
import { grpc } from "./grpc.ts";
import { chi, echo, fiber, gin, goKit, httprouter, serveMux } from "./routers.ts";
import { byShape } from "./shapes.ts";
import { environment, strings } from "./strings.ts";
import { amqp, asynq, confluent, franz, kafkaGo, mqtt, nats, ownBus, redis, sarama, watermill } from "./topics.ts";

export const frameworks: readonly Framework[] = [
  ...[strings, environment, configuration],
  ...[serveMux, goKit, gorilla, gin, chi, echo, fiber, httprouter],
  // The path of `httptest` starts with that of `net/http`.
  ...[httptest, httpClient, tracedClient, contextClient, resty, goSwagger, httpexpect, stubs],
  ...[sarama, kafkaGo, confluent, franz, amqp, nats, redis, asynq, watermill, mqtt],
  grpc,
  byShape,
  ownBus,
];

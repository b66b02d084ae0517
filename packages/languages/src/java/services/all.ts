import type { Framework } from "@vital/model";
import { kiota } from "../../formulas/kiota.ts";
import { shapes } from "../../formulas/shapes.ts";
import { injection, mocks, settings } from "./beans.ts";
import { amqp, jms, kafkaContainers, nats, redis, springAmqp, sqs } from "./brokers.ts";
import { configuration } from "./configuration.ts";
import {
  exchangeProxies,
  feign,
  implementations,
  jaxRs,
  micronaut,
  pathPrefixes,
  servlets,
  springControllers,
} from "./controllers.ts";
import { axon, eventuate, ownBuses, springEvents } from "./events.ts";
import { grpc } from "./grpc.ts";
import {
  apache,
  connections,
  jaxRsClient,
  micronautClient,
  quarkusTests,
  requestBuilders,
  restAssured,
  retrofit,
  stubs,
} from "./http-clients.ts";
import { cloudStream, functionBeans, kafka, listenerReplies, micronautKafka, reactiveMessaging } from "./kafka.ts";
import { functionalRouters, gateway, javalin, vertx } from "./routers.ts";
import { discovery, mockMvc, springClients } from "./spring-clients.ts";
import { strings } from "./strings.ts";

/** Kotlin has these too. */
export const frameworks: readonly Framework[] = [
  ...[strings, configuration, injection, settings, mocks],
  ...[springControllers, pathPrefixes, exchangeProxies, feign, jaxRs, implementations, micronaut, servlets],
  ...[functionalRouters, gateway, javalin, vertx],
  ...[springClients, discovery, connections, requestBuilders, apache, jaxRsClient, micronautClient, retrofit],
  kiota("com.microsoft.kiota", "super"),
  ...[mockMvc, restAssured, quarkusTests, stubs],
  ...[
    kafkaContainers,
    kafka,
    micronautKafka,
    cloudStream,
    functionBeans,
    reactiveMessaging,
    springAmqp,
    amqp,
    jms,
    nats,
    redis,
    sqs,
  ],
  listenerReplies,
  axon,
  eventuate,
  springEvents,
  grpc,
  shapes,
  ownBuses,
];

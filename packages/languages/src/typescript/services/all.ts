import type { Framework } from "@vital/model";

import { shapes } from "../../formulas/shapes.ts";
import { angular, angularJs } from "./angular.ts";
import { axios } from "./axios.ts";
import { amqp, kafka, mqtt, nats, nestRabbit, redis } from "./brokers.ts";
import { bull } from "./bull.ts";
import { configuration } from "./configuration.ts";
import { controllers } from "./controllers.ts";
import { express, expressHandlers, expressRouters } from "./express.ts";
import { fastify, fastifyPlugin } from "./fastify.ts";
import { fetchApi, nodeHttp } from "./fetch.ts";
import { fileRoutes } from "./file-routes.ts";
import { oazapfts, openApiFetch, openApiGenerator, zodios } from "./generated.ts";
import { grpc } from "./grpc.ts";
import { hapi } from "./hapi.ts";
import { elysia, hono } from "./hono.ts";
import { httpLibraries, jQuery, k6, ofetch, swr } from "./http-libraries.ts";
import { inertia } from "./inertia.ts";
import { koa, koaMiddleware, koaRouter } from "./koa.ts";
import { messagesByType, nestCqrs, nestMicroservices, subjects } from "./messages.ts";
import { nest } from "./nest.ts";
import { expressProxy, proxies } from "./proxies.ts";
import { rtkQuery } from "./rtk-query.ts";
import { pathJoiners, strings } from "./strings.ts";
import { browsers, mocks, playwright, supertest } from "./testing.ts";
import { untypedRouters } from "./untyped-routers.ts";

const servers = [
  express,
  expressRouters,
  expressHandlers,
  fastify,
  fastifyPlugin,
  koa,
  koaRouter,
  koaMiddleware,
  hono,
  elysia,
  hapi,
  nest,
  controllers,
  fileRoutes,
  untypedRouters,
];
const gateways = [proxies, expressProxy, configuration];
const clients = [
  fetchApi,
  nodeHttp,
  axios,
  httpLibraries,
  ofetch,
  jQuery,
  k6,
  swr,
  angular,
  angularJs,
  rtkQuery,
  inertia,
  openApiGenerator,
  openApiFetch,
  oazapfts,
  zodios,
];
const topics = [kafka, amqp, nestRabbit, nats, redis, mqtt, bull, nestMicroservices, nestCqrs, subjects];

/** A value that several would know by its name is the first one's, so mocks come early. */
export const frameworks: readonly Framework[] = [
  strings,
  pathJoiners,
  mocks,
  ...servers,
  ...gateways,
  ...clients,
  supertest,
  playwright,
  browsers,
  ...topics,
  grpc,
  shapes,
  messagesByType,
];

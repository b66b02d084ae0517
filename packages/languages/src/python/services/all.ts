import type { Framework } from "@vital/model";
import { messages } from "../../formulas/messages.ts";
import { shapes } from "../../formulas/shapes.ts";
import { aiohttpServer } from "./aiohttp.ts";
import { aioPika, kombu, pika } from "./amqp.ts";
import { attributes } from "./attributes.ts";
import {
  aiohttpClient,
  generatedSdks,
  httpx,
  locust,
  requests,
  tornadoClient,
  uplink,
  urllib,
  urllib3,
} from "./clients.ts";
import { django } from "./django.ts";
import { falcon } from "./falcon.ts";
import { dependencies, fastapi } from "./fastapi.ts";
import { faststream } from "./faststream.ts";
import { appBuilder, flask, flaskResources } from "./flask.ts";
import { grpc } from "./grpc.ts";
import { faust, kafka } from "./kafka.ts";
import { litestar } from "./litestar.ts";
import { namedRoutes, urlBuilders } from "./named-routes.ts";
import { nats } from "./nats.ts";
import { ninja } from "./ninja.ts";
import { redis } from "./redis.ts";
import { restFramework } from "./rest-framework.ts";
import { decoratedRoutes } from "./routes.ts";
import { sanic } from "./sanic.ts";
import { assignedSettings, environment, pydantic, settingsModules } from "./settings.ts";
import { pathJoins, strings } from "./strings.ts";
import { celery, dramatiq, queuedCalls, rq } from "./tasks.ts";
import { expectedCalls, namedInTests, standIns, testClients, testClientTypes } from "./test-clients.ts";
import { tornado } from "./tornado.ts";
import { classViews } from "./views.ts";

const values = [
  strings,
  pathJoins,
  attributes,
  environment,
  pydantic,
  settingsModules,
  assignedSettings,
  namedRoutes,
  urlBuilders,
  dependencies,
];
const servers = [
  classViews,
  fastapi,
  flask,
  flaskResources,
  appBuilder,
  django,
  restFramework,
  ninja,
  aiohttpServer,
  tornado,
  sanic,
  litestar,
  falcon,
];
const clients = [requests, httpx, aiohttpClient, urllib, urllib3, tornadoClient, locust, uplink, generatedSdks];
const topics = [celery, dramatiq, rq, queuedCalls, kafka, faust, pika, aioPika, kombu, faststream, nats, redis];
const tests = [standIns, expectedCalls, testClients, testClientTypes, namedInTests];

/** Where several would recognise a value by its name, the first does. */
export const frameworks: readonly Framework[] = [
  ...values,
  ...servers,
  ...clients,
  ...topics,
  grpc,
  ...tests,
  decoratedRoutes,
  shapes,
  messages,
];

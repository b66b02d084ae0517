import type { Framework } from "@vital/model";
import { messages } from "../../formulas/messages.ts";
import { shapes } from "../../formulas/shapes.ts";
import { clients } from "./clients.ts";
import { grpc } from "./grpc.ts";
import { laravel } from "./laravel.ts";
import { laravelSettings } from "./laravel-settings.ts";
import { slim } from "./slim.ts";
import { strings } from "./strings.ts";
import { container, controllers, messenger, symfony } from "./symfony.ts";
import { symfonyConfiguration } from "./symfony-configuration.ts";
import { testClients } from "./tests.ts";
import { topics } from "./topics.ts";

export const frameworks: readonly Framework[] = [
  strings,
  laravel,
  laravelSettings,
  slim,
  symfony,
  controllers,
  symfonyConfiguration,
  container,
  messenger,
  ...clients,
  testClients,
  ...topics,
  grpc,
  shapes,
  messages,
];

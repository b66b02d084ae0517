// Starts a Neo4j and a Redis for one run of the tests, apart from any that a developer has running.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { servicesIn } from "../../../scripts/services/services.mjs";
import { freePort } from "./ports.ts";

export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), "vital-services-"));
  const ports = { neo4j: await freePort(), redis: await freePort() };
  const services = servicesIn(folder, ports, { isShortLived: true });
  const stop = async () => {
    await services.stop("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  };
  await services.start().catch(async (error) => {
    await services.stop("SIGKILL");
    throw error;
  });
  project.provide("services", { folder, ports });
  return stop;
}

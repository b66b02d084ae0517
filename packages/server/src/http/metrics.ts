// The server's metrics, in prom-client's default registry. No label holds anything that a client chose, so their number
// is bounded.
import { Counter, collectDefaultMetrics, Gauge, Histogram } from "prom-client";
import type { Service } from "../service.ts";

const SECONDS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

export const requestSeconds = new Histogram({
  name: "vital_http_request_duration_seconds",
  help: "Time to answer a request.",
  labelNames: ["route", "status"],
  buckets: SECONDS,
});

export const mcpCalls = new Counter({
  name: "vital_mcp_calls_total",
  help: "Calls of MCP tools, by their outcome: ok, or the kind of error.",
  labelNames: ["tool", "outcome"],
});

export const indexSeconds = new Histogram({
  name: "vital_index_duration_seconds",
  help: "Time of each index that changed something, or failed in a new way.",
  labelNames: ["outcome"],
  buckets: SECONDS,
});

function addGauge(name: string, help: string, read: () => number): void {
  const gauge: Gauge = new Gauge({ name, help, collect: () => gauge.set(read()) });
}

export function collectMetricsOf(service: Service): void {
  collectDefaultMetrics();
  addGauge("vital_requests_in_hand", "Requests that are running or waiting.", () => service.load.requests);
  addGauge("vital_helper_memory_bytes", "Resident memory of the helper processes.", () => service.load.helperMemory);
  addGauge("vital_indexing", "1 while an index is in progress.", () => Number(service.activity.running !== null));
}

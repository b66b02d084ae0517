import type { Run } from "@vital/engine/serving";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Service } from "../service.ts";

const SECONDS = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];

/** No label holds anything that a client chose, so their number is bounded. */
export class Metrics {
  readonly registry = new Registry();
  readonly #registers = [this.registry];
  readonly #requests = new Histogram({
    name: "vital_http_request_duration_seconds",
    help: "Time to answer a request.",
    labelNames: ["route", "status"],
    buckets: SECONDS,
    registers: this.#registers,
  });
  readonly #calls = new Counter({
    name: "vital_mcp_calls_total",
    help: "Calls of MCP tools, by their outcome: ok, or the kind of error.",
    labelNames: ["tool", "outcome"],
    registers: this.#registers,
  });
  readonly #runs = new Histogram({
    name: "vital_index_duration_seconds",
    help: "Time of each index that changed something, or failed in a new way.",
    labelNames: ["outcome"],
    buckets: SECONDS,
    registers: this.#registers,
  });

  observe(service: Service): void {
    collectDefaultMetrics({ register: this.registry });
    const gauge = (name: string, help: string, read: () => number): void => {
      new Gauge({
        name,
        help,
        registers: this.#registers,
        collect(): void {
          this.set(read());
        },
      });
    };
    gauge("vital_requests_in_hand", "Requests that are running or waiting.", () => service.load.requests);
    gauge("vital_helper_memory_bytes", "Resident memory of the helper processes.", () => service.load.helperMemory);
    gauge("vital_indexing", "1 while an index is in progress.", () => Number(service.activity.running !== null));
  }

  onResponse(route: string, status: number, milliseconds: number): void {
    this.#requests.observe({ route, status }, milliseconds / 1000);
  }

  onCall(tool: string, outcome: string): void {
    this.#calls.inc({ tool, outcome });
  }

  onRun({ seconds, error }: Run): void {
    this.#runs.observe({ outcome: error ? "failed" : "ok" }, seconds);
  }
}

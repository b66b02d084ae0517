import type { Vital, VitalOptions } from "./api.ts";
import { openEnvironment } from "./environment.ts";
import { exportRows } from "./export-rows.ts";
import { type Operation, validated } from "./operation.ts";

/** Nothing is read or written until the first operation, and only `index` makes a store. */
export function openVital(options: VitalOptions = {}): Vital {
  const environment = openEnvironment(options);
  const call = <Input, Output>({ input, run }: Operation<Input, Output>, request: unknown): Promise<Output> =>
    run(validated(input, request), environment);

  // Loaded on first use: a query should not wait for the parser, nor an index for the tokenizer.
  return {
    index: async (request = {}) => call((await import("./operations/index-repos.ts")).indexOperation, request),
    context: async (request) => call((await import("./operations/context.ts")).contextOperation, request),
    allocate: async (request) => call((await import("./operations/allocate.ts")).allocateOperation, request),
    provenance: async (request) => call((await import("./operations/provenance.ts")).provenanceOperation, request),
    verify: async (request) => call((await import("./operations/verify.ts")).verifyOperation, request),
    search: async (request) => call((await import("./operations/search.ts")).searchOperation, request),
    show: async (request) => call((await import("./operations/show.ts")).showOperation, request),
    callers: async (request) => call((await import("./operations/walks.ts")).callersOperation, request),
    callees: async (request) => call((await import("./operations/walks.ts")).calleesOperation, request),
    path: async (request) => call((await import("./operations/walks.ts")).pathOperation, request),
    impact: async (request) => call((await import("./operations/walks.ts")).impactOperation, request),
    status: async (request = {}) => call((await import("./operations/status.ts")).statusOperation, request),
    enqueue: async (request = {}) => call((await import("./operations/enqueue.ts")).enqueueOperation, request),
    retry: async (request = {}) => call((await import("./operations/retry.ts")).retryOperation, request),
    work: async (request) => call((await import("./operations/work.ts")).workOperation, request),
    remove: async (request) => call((await import("./operations/remove.ts")).removeOperation, request),
    export: () => exportRows(environment.store),
    exportGraph: async (request) => call((await import("./operations/export-graph.ts")).exportGraphOperation, request),
    close: () => environment.store.close(),
  };
}

export { edgesOf } from "./edges.ts";
export type { Endpoint } from "./endpoint.ts";
export { endpointsNamed } from "./named.ts";
export { TrafficReader } from "./reader.ts";
export { isUndecided, type Sent } from "./sent.ts";
export { EndpointTable } from "./table.ts";

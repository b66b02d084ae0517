export { type Broken, brokenBetween } from "./broken.ts";
export { edgesOf } from "./edges.ts";
export type { Endpoint } from "./endpoint.ts";
export { mayReach } from "./may-reach.ts";
export { mentionsIn } from "./mentions.ts";
export { isSurelyHttp } from "./named.ts";
export { TrafficReader } from "./reader.ts";
export { isUndecided, type Sent } from "./sent.ts";
export { EndpointTable } from "./table.ts";

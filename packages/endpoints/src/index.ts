export { edgesOf } from "./edges.ts";
export { EndpointTable } from "./table.ts";

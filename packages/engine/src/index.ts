// The library's whole surface. Whatever is exported here is kept in every later release.
export type {
  CodeObject,
  Context,
  ContextItem,
  Encoding,
  Fragment,
  IndexedRepo,
  IndexReport,
  Progress,
  Row,
  UndecidedPackage,
} from "@vital/model";
export { VitalError } from "@vital/model";
export type { Provenance } from "@vital/provenance";
export type {
  AllocateRequest,
  ContextRequest,
  EnqueueRequest,
  IndexRequest,
  Queued,
  Status,
  Vital,
  VitalOptions,
  WorkRequest,
} from "./api.ts";
export { openVital } from "./open-vital.ts";

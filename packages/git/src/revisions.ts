// What only a question about another revision needs.
export { isShallow } from "./fetch.ts";
export { findRemoteRevision, findRevision } from "./find-revision.ts";
export * from "./trees.ts";

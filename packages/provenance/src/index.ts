export { locateFragments } from "./locate-fragments.ts";
export { findPlace, type Place } from "./place.ts";
export { type Provenance, type ProvenanceMatch, provenanceOf } from "./provenance-of.ts";

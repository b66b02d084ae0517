import type { Analysis } from "./analyse.ts";
import type { Candidate } from "./candidate.ts";

/** Proposes objects for a request, or none if the request is not of its kind. All relevances are on one scale. */
export type Source = (analysis: Analysis) => Candidate[] | Promise<Candidate[]>;

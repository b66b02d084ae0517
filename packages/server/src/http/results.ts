// The results that only the HTTP server gives. `scripts/result-schemas.mjs` turns these, and the library's, into schemas.

/** Why a request got no answer. */
export interface Problem {
  error: {
    kind: "usage" | "unauthorized" | "forbidden" | "not-found" | "busy" | "unexpected" | "failure" | "indexing";
    /** What went wrong, and what to do about it. */
    message: string;
    /** The ids to choose from, if a target fits several objects. */
    candidates: string[];
  };
}

export interface Health {
  status: "ok";
}

export interface Verdict {
  /** `warning`: Vital works, but not fully. `skipped`: it is not in use. */
  status: "ok" | "warning" | "failed" | "skipped";
  /** What was found; for a fault, with its remedy. */
  message: string;
}

export interface Diagnosis {
  /** Whether no check has failed. */
  healthy: boolean;
  checks: (Verdict & { name: string })[];
}

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, "en", { numeric: true }) < 0;

export interface QueueStatus {
  workers: number;
  /** Those that are not done. */
  requests: {
    repo: string;
    source: string;
    state: "waiting" | "running" | "retrying" | "failed";
    attempts: number;
    /** Of the last failure. */
    cause: string | null;
  }[];
  schedules: { repo: string; seconds: number }[];
}

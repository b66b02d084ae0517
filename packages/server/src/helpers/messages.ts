// The messages between a server and its helper processes.
import type { Progress, VitalOptions } from "@vital/engine";
import type { OperationName } from "@vital/engine/serving";
import type { ProblemData } from "../problem.ts";

/** The first message. It is not a command-line argument, because a store's URL may hold a password. */
export interface Setup {
  options: VitalOptions;
  /** Whether requests come over the network, in which case their paths must not be looked up on disk. */
  isRemote: boolean;
  /** Whether to load what a query needs before the first comes. */
  warmsUp: boolean;
}

export type Call = ({ operation: OperationName } | { tool: string }) & { request: unknown };

/** `notices` are passed on with the answer. */
export type Job = Call & { notices?: string[] };

export interface Answer {
  value: unknown;
  /** The files in it that have changed on disk. */
  stale: string[];
}

export type Outcome = { answer: Answer } | { problem: ProblemData; stack?: string };

export type Report = { progress: Progress } | (Outcome & { memory: number });

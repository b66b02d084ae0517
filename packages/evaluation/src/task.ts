import type { Question } from "@vital/engine/evaluating";
import type { FileRef } from "@vital/model";
import type { ScratchIndex } from "./scratch-index.ts";

/** An object that a task needs. Together they are its gold set. */
export interface GoldObject extends FileRef {
  /** The line of its name. */
  line: number;
  start: number;
  end: number;
  /** The lines that make it whole. By default, all of a small object's; a large one then has none. */
  changed?: number[];
}

/** Named measures of one context or answer. One that a task cannot give is absent. */
export type Figures = Record<string, number>;

/** What a model is asked to write, and how its answers to one prompt are judged. */
export interface Assignment {
  prompt(context: string): string;
  judge(answers: string[]): Promise<Figures>;
}

export interface Task extends Question {
  /** Holds the index to ask, as this task needs it. */
  scratch: ScratchIndex;
  gold: GoldObject[];
  assignment?: Assignment;
  /** What holds of the task itself, under any policy. */
  checks?: Record<string, boolean>;
}

/** A task that is set up only when its turn comes. */
export interface Entry {
  id: string;
  /** Changes whenever the task's result may. */
  fingerprint: string;
  /** Throws `UnusableTask` if it cannot be run. */
  setUp(): Promise<Task>;
}

export interface Skipped {
  /** A task's id, or the place of a row that could not be read. */
  task: string;
  reason: string;
}

export interface Suite {
  /** Where the gold set comes from, for the report. */
  gold: string;
  entries: Entry[];
  unread: Skipped[];
}

/** Why one task is left out. The others go on. */
export class UnusableTask extends Error {}

import type { FileRef } from "@vital/model";

/** An object that a task needs. */
export interface Gold extends FileRef {
  line: number;
  start: number;
  end: number;
  /** The lines that a bug's fix changed. */
  changed?: number[];
}

export interface Task {
  store: string;
  query: string;
  cursor?: FileRef & { line: number };
  gold: Gold[];
}

/** Tasks about one project. They are held out together. */
export interface Suite {
  name: string;
  /** The suites of a set are averaged. */
  set: string;
  tasks: Task[];
}

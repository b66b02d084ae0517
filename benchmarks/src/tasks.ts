import type { GoldObject } from "@vital/evaluation";
import { type FileRef, fileId } from "@vital/model";

export interface Task {
  store: string;
  query: string;
  cursor?: FileRef & { line: number };
  gold: GoldObject[];
}

export const requestOf = ({ query, cursor }: Task): { query: string; at?: string } => ({
  query,
  at: cursor && `${fileId(cursor)}:${cursor.line}`,
});

/** Tasks about one project. They are held out together. */
export interface Suite {
  name: string;
  /** The suites of a set are averaged. */
  set: string;
  tasks: Task[];
}

// RepoExec is published twice: as a data set, and as the `pass_data.jsonl` files of its repository.
import * as z from "zod";
import { identifier, name, path, record, text } from "../rows/fields.ts";

export interface ExecRow {
  id: string;
  project: string;
  module: string;
  name: string;
  solution: string;
  /** Its imports and its dependencies' definitions. */
  prompt: string;
  tests: string;
  /** Whether `tests` holds the whole module and runs itself, rather than import the module and only declare tests. */
  isWhole: boolean;
}

const common = {
  project: path,
  module: text.refine((dotted) => /^[\w-]+(\.[\w-]+)*$/.test(dotted), { error: "must be a dotted name" }),
  entry_point: name,
};

const published = record({ id: identifier, ...common, solution: text, prompt: text, check: text }).transform(
  ({ entry_point, check, ...row }): ExecRow => ({ ...row, name: entry_point, tests: check, isWhole: true }),
);

const passData = record({ problem_ids: identifier, ...common, focal_function: text, code: text, test: text }).transform(
  ({ problem_ids: id, entry_point: name, focal_function: solution, code: prompt, test: tests, ...row }): ExecRow => ({
    ...row,
    id,
    name,
    solution,
    prompt,
    tests,
    isWhole: false,
  }),
);

/** A union of the two could not say which field is at fault. */
export const execRow: z.ZodType<ExecRow> = z.unknown().transform((value, context) => {
  const result = ("focal_function" in Object(value) ? passData : published).safeParse(value);
  for (const { message, path } of result.error?.issues ?? []) context.addIssue({ code: "custom", message, path });
  return result.data ?? z.NEVER;
});

export { describeReport } from "./describe-report.ts";
export { evaluate, type Options, type Subject } from "./evaluate.ts";
export { evidenceIn, mean } from "./evidence.ts";
export { type LabelledTask, type Labels, labelTasks } from "./masks/label-tasks.ts";
export { entriesFor } from "./masks/masked-suite.ts";
export { blank } from "./masks/masks.ts";
export { seededRandom } from "./random.ts";
export type { Entry, GoldObject } from "./task.ts";

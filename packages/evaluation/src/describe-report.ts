import type { Estimate } from "./bootstrap.ts";
import type { Estimates, Report, Table } from "./report.ts";

const RETRIEVERS = { vital: "Vital's ranking", words: "BM25 over views" };
const COLUMNS = ["found", "whole", "survival", "tokens", "tokenF1", "characters", "pass@1", "pass@5", "pass@10", "dir"];
const LEGEND: Record<string, string> = {
  found: "found: the share of the gold set whose declaration line is in the context",
  whole: "whole: the share shown nine tenths or more; an object over 40 lines counts only if the task names its lines",
  survival: "survival: the share of the retrieved gold objects that are found",
  tokenF1: "tokenF1, characters: how alike the answer's code and the reference are",
  dir: "dir: the share of the reference's dependencies that the answer uses",
};

const whole = (count: number): string => Math.round(count).toLocaleString("en-US");

function cell(name: string, estimate: Estimate | undefined, isDifference: boolean): string {
  if (!estimate) return "";
  const written = (value: number): string => {
    const size = name === "tokens" ? whole(Math.abs(value)) : (100 * Math.abs(value)).toFixed(1);
    const isZero = !/[1-9]/.test(size);
    return (isZero ? "" : value < 0 ? "-" : isDifference ? "+" : "") + size;
  };
  const { mean, low, high } = estimate;
  return name === "tokens" ? written(mean) : `${written(mean)} [${written(low)}, ${written(high)}]`;
}

/** Markdown, with its columns lined up for a terminal. */
function grid(rows: string[][]): string[] {
  const [header = [], ...body] = rows;
  const widths = header.map((_, column) => Math.max(3, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string => `| ${row.map((text, at) => text.padEnd(widths[at] ?? 0)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...body].map(line);
}

const columnsOf = ({ policies }: Table): string[] => COLUMNS.filter((name) => policies[0]?.figures[name]);

function describeTable(table: Table): string[] {
  const { retriever, budget, policies, ablations } = table;
  const columns = columnsOf(table);
  const row = (label: string, figures: Estimates, names: string[], isDifference = false): string[] => [
    label,
    ...names.map((name) => cell(name, figures[name], isDifference)),
  ];
  const retrieved = policies[0]?.figures.retrieved;
  const compared = columns.filter((name) => name !== "survival");
  const differences = ablations.map(({ part, figures }) => row(part, figures, compared, true));
  return [
    "",
    `${RETRIEVERS[retriever]}, ${whole(budget)} tokens.` +
      (retrieved
        ? ` Of the gold set, ${cell("retrieved", retrieved, false)} was retrieved, in ${retrieved.tasks} tasks.`
        : ""),
    "",
    ...grid([["policy", ...columns], ...policies.map(({ policy, figures }) => row(policy, figures, columns))]),
    ...(differences.length > 0 ? ["", ...grid([["paired gain from", ...compared], ...differences])] : []),
  ];
}

export function describeReport({ tasks, gold, model, tables, checks, skipped }: Report): string[] {
  const columns = tables.flatMap(columnsOf);
  return [
    `${whole(tasks)} ${tasks === 1 ? "task" : "tasks"}${skipped.length > 0 ? `; ${skipped.length} skipped` : ""}. ${gold}`,
    ...(model ? [`Answers are by ${model}.`] : []),
    ...Object.entries(checks).map(([name, count]) => `The ${name}: ${count} of ${tasks}.`),
    ...tables.flatMap(describeTable),
    "",
    "Figures are means over tasks, in percent, with 95% bootstrap intervals. A gain whose interval holds 0 is not shown to be one.",
    ...Object.entries(LEGEND).flatMap(([name, meaning]) => (columns.includes(name) ? meaning : [])),
  ];
}

// Maps the traces of installed packages to an index of their sources. With --verbose, it lists each miss.
import { openVital, type Provenance } from "@vital/engine";
import { groupBy, withoutOccurrence } from "@vital/model";
import { indexCorpus } from "./corpus.ts";
import { indexExpress, nodeStacks, pythonTraces, type Trace, withTruths } from "./real-traces.ts";

const EXPRESS = { indexed: "express@4.21.2", older: "express@4.16.4" };
const TRPC = "@trpc/server@11.25.2";

function verdictOn(truth: string | undefined, answers: Provenance["matches"], isIndexed: boolean): string {
  const [first] = answers;
  if (!first) return truth && isIndexed ? "not found" : "right";
  const isTrue = ({ object }: typeof first): boolean => withoutOccurrence(object.id) === withoutOccurrence(truth ?? "");
  if (answers.every(isTrue)) return "right";
  return answers.some(isTrue) ? "among several" : `another object, as ${first.confidence}`;
}

async function measure(label: string, traces: Trace[], store: string): Promise<void> {
  const vital = openVital({ store, refresh: false });
  const ids = new Set<string>();
  for await (const row of vital.export()) if (row.type === "object") ids.add(row.id);
  const verdicts: Record<"own" | "other", string[]> = { own: [], other: [] };
  for (const { text, truths } of traces) {
    const { parts, matches } = await vital.provenance({ text });
    if (parts.length !== truths.length)
      throw new Error(`${parts.length} of ${truths.length} frames were read:\n${text}`);
    truths.forEach((truth, index) => {
      const answers = matches.filter(({ part }) => part === index);
      const verdict = verdictOn(truth, answers, ids.has(truth ?? ""));
      verdicts[truth === undefined ? "other" : "own"].push(verdict);
      if (verdict === "right" || !process.argv.includes("--verbose")) return;
      const given = answers.map(({ object, reason }) => `${object.id} (${reason})`).join(", ");
      console.log(`  ${parts[index]?.text}\n    is ${truth}; ${verdict}: ${given}`);
    });
  }
  await vital.close();
  const tally = (own: string[]): string =>
    [...groupBy(own, String)].map(([verdict, { length }]) => `${length} ${verdict}`).join(", ");
  console.log(
    `${label}, ${traces.length} traces. Its frames: ${tally(verdicts.own)}. Other code's frames: ${tally(verdicts.other)}`,
  );
}

const flask = indexCorpus("flask-stack", "whole").store;
for (const version of ["indexed", "older"] as const) {
  await measure(`flask-stack, ${version} versions`, pythonTraces(version), flask);
}
for (const [version, spec] of Object.entries(EXPRESS)) {
  const stacks = nodeStacks(spec, "express.mjs");
  const traces = await withTruths(stacks, stacks, indexExpress(spec), "express", "express");
  await measure(`express, ${version} version`, traces, indexExpress(EXPRESS.indexed));
}
const trpc = indexCorpus("trpc", "whole").store;
const mapped = nodeStacks(TRPC, "trpc.mjs", "--enable-source-maps");
for (const [form, stacks] of Object.entries({ "with source maps": mapped, bundled: nodeStacks(TRPC, "trpc.mjs") })) {
  await measure(`trpc, ${form}`, await withTruths(stacks, mapped, trpc, "@trpc/server", "server"), trpc);
}

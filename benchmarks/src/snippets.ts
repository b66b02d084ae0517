// Looks up seeded snippets of each corpus, and of an unrelated one. With --verbose, it lists each miss.
import { parseArgs } from "node:util";
import { openVital, type Provenance, type Vital } from "@vital/engine";
import { seededRandom } from "@vital/evaluation";
import { fileId, sum } from "@vital/model";
import { outermostFirst, squeezed } from "@vital/text";
import { indexCorpus, prepare, runVital } from "./corpus.ts";
import {
  asPasted,
  drawSamples,
  hasIdentifier,
  readSources,
  type Sample,
  type SourceFile,
  withOneRenamed,
} from "./pastes.ts";
import { describeLatency } from "./statistics.ts";
import { requestOf } from "./tasks.ts";

const CASES = 500;
const TIMED = 100;
/** A corpus in the same language, so that the two share their idioms. */
const UNRELATED: Record<string, string> = {
  django: "flask-stack",
  trpc: "rxjs",
  "flask-stack": "django",
  rxjs: "trpc",
};

const { values, positionals } = parseArgs({
  args: process.argv.slice(3),
  options: { verbose: { type: "boolean" }, seed: { type: "string" }, store: { type: "string" } },
  allowPositionals: true,
});

type Match = Provenance["matches"][number];

/** Every place that is listed must be the sample's own, with the innermost object that holds it, or an identical copy. */
function isRight({ parts, matches }: Provenance, sample: Sample, files: ReadonlyMap<string, SourceFile>): boolean {
  const [first, last] = sample.range;
  const holder = outermostFirst(sample.file.objects).findLast(({ start, end }) => start <= first && last <= end);
  const isOwn = ({ object, lines }: Match): boolean =>
    fileId(object) === sample.file.id && lines[0] <= last && first <= lines[1];
  const isCopy = ({ object, lines }: Match): boolean => {
    const margin = 2 * (last - first + 1);
    const around = files.get(fileId(object))?.lines.slice(Math.max(0, lines[0] - margin), lines[1] + margin) ?? [];
    return squeezed(around.join("")).includes(squeezed(sample.text));
  };
  const own = matches.filter(isOwn);
  const hasHolder = own.length === 0 || holder?.kind === "module" || own.some(({ object }) => object.id === holder?.id);
  return (
    parts.every(({ places }) => places > 0) && hasHolder && matches.every((match) => isOwn(match) || isCopy(match))
  );
}

async function measure(
  label: string,
  cases: { sample: Sample; text: string }[],
  vital: Vital,
  passes: (answer: Provenance, sample: Sample) => boolean,
): Promise<void> {
  const misses = new Map<string, number>();
  for (const { sample, text } of cases) {
    const answer = await vital.provenance({ text });
    if (passes(answer, sample)) continue;
    const kind = answer.matches[0]?.confidence ?? "not found";
    misses.set(kind, (misses.get(kind) ?? 0) + 1);
    if (!values.verbose) continue;
    const answers = answer.matches.slice(0, 3).map((match) => `${match.object.id}:${match.lines} ${match.reason}`);
    console.log([`--- ${sample.file.id}:${sample.range} (${kind})`, text, ...answers].join("\n"));
  }
  const passed = cases.length - sum([...misses.values()]);
  const kinds = [...misses].map(([kind, count]) => `${count} ${kind}`).join(", ") || "none";
  console.log(`${label}: ${((100 * passed) / cases.length).toFixed(1)}% of ${cases.length}; misses: ${kinds}`);
}

/** With --store, the corpus is indexed on that server too, and closing takes it off again. */
async function opened(store: string): Promise<Vital> {
  const local = openVital({ store, refresh: false });
  if (!values.store) return local;
  const { repos } = await local.status();
  await local.close();
  const workspace = `snippets-${process.pid}`;
  runVital(["index", "--store", values.store, "--workspace", workspace, ...repos.map(({ source }) => source)], ".");
  const shared = openVital({ store: values.store, workspace, refresh: false });
  const close = async (): Promise<void> => {
    for (const { name } of repos) await shared.remove({ repo: name });
    await shared.close();
  };
  return { ...shared, close };
}

async function measureCorpus(name: string): Promise<void> {
  const random = seededRandom(values.seed ? Number(values.seed) : undefined);
  const corpus = indexCorpus(name, "whole");
  const files = await readSources(corpus);
  const byId = new Map(files.map((file) => [file.id, file]));
  const vital = await opened(corpus.store);
  const pasted = (sample: Sample, text = sample.text): { sample: Sample; text: string } => {
    return { sample, text: asPasted(text, sample.range[0], random) };
  };
  const isFound = (answer: Provenance, sample: Sample): boolean => isRight(answer, sample, byId);

  const plain = drawSamples(files, CASES, random);
  await measure(
    `${name}, re-indented`,
    plain.map((sample) => pasted(sample)),
    vital,
    isFound,
  );
  const renamed = drawSamples(files, 2 * CASES, random)
    .filter(hasIdentifier)
    .slice(0, CASES)
    .map((sample, index) => pasted(sample, withOneRenamed(sample.text, plain[index] ?? sample, random)));
  await measure(`${name}, one identifier renamed`, renamed, vital, isFound);
  const other = UNRELATED[name];
  if (other) {
    const foreign = drawSamples(await readSources(indexCorpus(other, "whole")), CASES, random);
    const cases = foreign.map((sample) => pasted(sample));
    await measure(`${name}, not found from ${other}`, cases, vital, ({ matches }) => matches.length === 0);
  }
  await vital.close();
}

/** The kinds of request take turns. The first quarter only warms the process up. */
async function measureTimes(): Promise<void> {
  const random = seededRandom();
  const corpus = prepare("django");
  const vital = await opened(corpus.store);
  const own = drawSamples(await readSources(corpus), TIMED, random);
  const foreign = drawSamples(await readSources(indexCorpus("flask-stack", "whole")), TIMED, random);
  const times: Record<string, number[]> = {};
  for (const [index, task] of corpus.tasks.slice(0, TIMED).entries()) {
    const [sample, unrelated] = [own[index], foreign[index]] as [Sample, Sample];
    const renamed = withOneRenamed(sample.text, unrelated, random);
    const requests = {
      context: () => vital.context(requestOf(task)),
      "a snippet": () => vital.provenance({ text: asPasted(sample.text, 1, random) }),
      "an edited snippet": () => vital.provenance({ text: asPasted(renamed, 1, random) }),
      "an unrelated snippet": () => vital.provenance({ text: asPasted(unrelated.text, 1, random) }),
    };
    for (const [kind, request] of Object.entries(requests)) {
      const start = performance.now();
      await request();
      if (index >= TIMED / 4) times[kind] = [...(times[kind] ?? []), performance.now() - start];
    }
  }
  for (const [kind, own] of Object.entries(times)) console.log(`django, warm, ${kind}: ${describeLatency(own)}`);
  await vital.close();
}

for (const name of positionals.length > 0 ? positionals : ["django", "trpc"]) await measureCorpus(name);
if (positionals.length === 0) await measureTimes();

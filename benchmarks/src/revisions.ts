// Maps the traces of old releases to an index of a recent commit, with and without --ref, and times that.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openVital, type Provenance } from "@vital/engine";
import { withoutOccurrence } from "@vital/model";
import { cached, index } from "./corpus.ts";
import { cloneAt } from "./download.ts";
import { indexExpress, nodeStacks, pythonTraces, type Trace, withTruths } from "./real-traces.ts";
import { timeInTurns } from "./resource-usage.ts";

const FRAMES = 20;
const RUNS = 7;

interface Release {
  repo: string;
  /** The commit that is indexed. */
  commit: string;
  tag: string;
  traces: Trace[];
  question: string;
}

const lineOf = (label: string): number => Number(/:(\d+)\)?$/.exec(label)?.[1]);
const matchOf = ({ matches }: Provenance, part: number): Provenance["matches"][number] | undefined =>
  matches.filter((match) => match.part === part).find((_, __, all) => all.length === 1);

async function measure({ tag, traces }: Release, store: string): Promise<void> {
  const vital = openVital({ store, refresh: false });
  const counts = new Map<string, number>();
  const count = (label: string, isSo: boolean, subject: string): void => {
    counts.set(label, (counts.get(label) ?? 0) + Number(isSo));
    if (!isSo && subject) console.log(`  not ${label}: ${subject}`);
  };
  for (const { text, truths } of traces) {
    const [then, now] = [await vital.provenance({ text, ref: tag }), await vital.provenance({ text })];
    for (const [part, truth] of truths.entries()) {
      const [label = "", old, current] = [then.parts[part]?.text, matchOf(then, part), matchOf(now, part)];
      count(truth ? "frames" : "frames of other code", true, "");
      if (!truth) {
        count("of those not found", then.parts[part]?.places === 0 && now.parts[part]?.places === 0, label);
        continue;
      }
      const isRight =
        withoutOccurrence(old?.object.id ?? "") === withoutOccurrence(truth) && old?.lines[0] === lineOf(label);
      count("on the right line of the right object", isRight, `${label} is ${truth}, not ${old?.object.id}`);
      for (const status of ["same", "moved", "changed", "gone"]) count(status, old?.since?.status === status, "");
      const isAlike = old?.today ? current?.object.id === old.today.id : now.parts[part]?.gone !== undefined;
      count("followed alike without --ref", isAlike, `${label}: ${old?.today?.id}, not ${current?.object.id}`);
    }
    if (!truths.some(Boolean)) continue;
    count("traces", true, "");
    count("with the release among the tags that fit", now.fits?.[0]?.tags.includes(tag) === true, `${now.notes}`);
  }
  await vital.close();
  console.log(`  ${[...counts].map(([label, number]) => `${number} ${label}`).join(", ")}`);
}

function time({ tag, traces, question }: Release, folder: string, store: string): void {
  const own = ({ truths }: Trace): number => truths.filter(Boolean).length;
  // Of those that are long enough, the shortest, and of those the one with most to look up.
  const [trace] = traces
    .filter(({ truths }) => truths.length >= FRAMES)
    .sort((a, b) => a.truths.length - b.truths.length || own(b) - own(a)) as [Trace];
  writeFileSync(join(folder, "trace.txt"), trace.text);
  const asked = ["provenance", "--text", "trace.txt"];
  const commands = {
    context: ["context", question],
    "--ref": [...asked, "--ref", tag],
    "--ref --history": [...asked, "--ref", tag, "--history"],
    "no --ref": asked,
  };
  const figures = timeInTurns(commands, { runs: RUNS, store, cwd: folder }).map(({ label, cpu }) => `${label} ${cpu}`);
  console.log(`  CPU for ${trace.truths.length} frames, ${own(trace)} of them its own: ${figures.join(", ")}`);
}

const inFlaskRepo = (id: string | undefined): string | undefined =>
  id?.startsWith("flask/") ? id.replace("flask/", "flask/src/") : undefined;
const stacks = nodeStacks("express@4.16.4", "express.mjs");
const RELEASES: Record<string, Release> = {
  flask: {
    repo: "pallets/flask",
    commit: "2ac89889f4cc330eabd50f295dcef02828522c69",
    tag: "2.3.3",
    traces: pythonTraces("older").map(({ text, truths }) => ({ text, truths: truths.map(inFlaskRepo) })),
    question: "how is a request dispatched",
  },
  express: {
    repo: "expressjs/express",
    commit: "a3714473feb3d2908add734d340e7755fd85e0a3",
    tag: "4.16.4",
    traces: await withTruths(stacks, stacks, indexExpress("express@4.16.4"), "express", "express"),
    question: "how is a request routed",
  },
};

for (const [name, release] of Object.entries(RELEASES)) {
  const folder = cached(`revisions/${name}`, (partial) => cloneAt(release.repo, release.commit, join(partial, name)));
  const store = index([{ name }], folder);
  console.log(`${name} ${release.tag}`);
  await measure(release, store);
  time(release, folder, store);
}

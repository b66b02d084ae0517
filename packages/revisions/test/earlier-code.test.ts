import { rmSync } from "node:fs";
import { join } from "node:path";
import { workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";
import { DRAIN, damRepo, FRAMES, SLUICE, traceOf } from "./dam.ts";

const dam = damRepo();
const placesOf = ({ matches }) =>
  matches.map(({ object, lines, confidence }) => `${object.id}:${lines[0]} ${confidence}`);

test.each(["checkout", "URL"])(
  "an old trace is followed to today's code in a %s, and its tag is named",
  async (kind) => {
    const { vital, index, url, hashOf } = dam();
    await index([kind === "URL" ? url : "app"]);
    const answer = await vital.provenance({ text: traceOf(...Object.values(FRAMES)) });
    expect(placesOf(answer)).toEqual([
      "app/works/gate.py#raise_gate:6 likely",
      "app/works/wall.py#inspect:9 likely",
      "app/works/wall.py#steady:5 likely",
      "app/works/pump.py#Pump.prime:7 likely",
      "app/works/still.py#still:2 exact",
    ]);
    expect(answer.matches[0].reason).toBe("moved or renamed from app/works/dam.py#open_sluice, line 3 in v1.0.0");
    expect(answer.parts[1]).toMatchObject({
      places: 0,
      gone: { id: "app/works/dam.py#drain_reservoir", removedBy: { pullRequest: 4 } },
    });
    expect(answer.fits).toEqual([{ repo: "app", tags: ["v1.0.0"], commit: hashOf("v1.0.0"), frames: 6, agreeing: 6 }]);
    expect(answer.notes).toEqual([expect.stringContaining("--ref app=v1.0.0")]);
  },
);

test("all the tags that fit are named, or else a commit, or else that none does", async () => {
  const { vital, index, hashOf } = dam();
  await index(["app"]);
  const ask = (...frames) => vital.provenance({ text: traceOf(...frames) });
  expect((await ask(FRAMES.prime)).fits[0].tags).toEqual(["v1.1.0", "v1.0.0"]);
  const untagged = await ask(
    ["wall.py", 10, "inspect", "return len(cracks)"],
    ["gate.py", 7, "raise_gate", "return flow"],
  );
  expect(untagged.fits).toMatchObject([{ tags: [], commit: hashOf("HEAD~2") }]);
  // As from a fork: no version has the code on that line.
  const unfit = await ask(FRAMES.sluice.with(1, 40), FRAMES.prime.with(1, 3));
  expect(placesOf(unfit)).toEqual(["app/works/gate.py#raise_gate:6 likely", "app/works/pump.py#Pump.prime:7 likely"]);
  expect([unfit.fits, unfit.notes]).toEqual([
    undefined,
    [expect.stringContaining("nor its tags or its recent commits")],
  ]);
  expect(await ask(FRAMES.still, ["other.py", 1, "main", "run()"])).not.toHaveProperty("notes");
});

test("frames that quote no code are fitted by their names and columns", async () => {
  const { vital, index, write, commit, git } = workspace();
  const code =
    "function outer(items) {\n  return items.map((item) => {\n    return inner(item);\n  });\n}\nfunction inner(item) {\n  throw new Error(item);\n}\n";
  for (const [tag, above] of Object.entries({
    v1: "",
    v2: "// One.\n",
    v3: "function first() {\n  return 1;\n}\n\n\n\n",
  })) {
    write("app/lib/run.js", `"use strict";\n${above}${code}`);
    commit("app");
    git("app", "tag", tag);
  }
  await index(["app"]);
  const text =
    "Error\n    at inner (/srv/lib/run.js:9:9)\n    at /srv/lib/run.js:5:12\n    at outer (/srv/lib/run.js:4:16)";
  const answer = await vital.provenance({ text });
  expect(answer.fits[0].tags).toEqual(["v2"]);
  expect(placesOf(answer)).toEqual(
    ["inner:14", "outer:10", "outer:9"].map((place) => `app/lib/run.js#${place} likely`),
  );
});

test("without commits, frames follow the moves that the index saw, to the line most like the quoted one", async () => {
  const { vital, index, write, root } = workspace({ "app/works/dam.py": SLUICE });
  await index();
  rmSync(join(root, "app/works/dam.py"));
  write(
    "app/works/gate.py",
    `import math\n${SLUICE.replace("open_sluice", "raise_gate").replace(".count", ".count + 1")}`,
  );
  await index();
  const text = traceOf(FRAMES.sluice);
  expect((await vital.provenance({ text })).matches).toMatchObject([
    { object: { name: "raise_gate" }, lines: [4, 4], reason: "moved or renamed from app/works/dam.py#open_sluice" },
  ]);
  const drifted = await vital.provenance({ text: traceOf(["gate.py", 3, "raise_gate", FRAMES.sluice[3]]) });
  expect(placesOf(drifted)).toEqual(["app/works/gate.py#raise_gate:4 likely"]);
  expect(drifted.notes.join(" ")).toMatch(/do not fit the lines of app.* a folder with no commits/);
});

test("a snippet, a name or a file that is gone names the commit that removed it, and one that moved is followed", async () => {
  const { vital, index, write, commit } = dam();
  const rewritten = "def inspect(wall):\n    return survey.report(wall.id).total\n";
  write("app/works/wall.py", rewritten);
  commit("app", "Ask the survey");
  await index(["app"]);
  expect((await vital.provenance({ text: DRAIN })).parts[0].note).toMatch(
    /dam.py#drain_reservoir.* removed by .*Stop draining/,
  );
  const old = await vital.provenance({ text: "    cracks = wall.scan(depth=3)\n    return len(cracks)\n" });
  expect(old.matches).toMatchObject([
    { object: { id: "app/works/wall.py#inspect" }, reason: expect.stringContaining("replaced") },
  ]);
  expect((await vital.provenance({ text: "nothing = like(this, anywhere)" })).parts[0].note).toMatch("commits of app");
  expect(placesOf(await vital.provenance({ target: "open_sluice" }))).toEqual([
    "app/works/gate.py#raise_gate:4 likely",
  ]);
  for (const target of ["drain_reservoir", "app/works/dam.py#drain_reservoir"])
    await expect(vital.provenance({ target })).rejects.toThrow(/removed by .*Stop draining.* --ref app=/);
});

test("a shallow clone says that it cannot see earlier versions", async () => {
  const { vital, index, git, url } = dam();
  git(".", "clone", "-q", "--depth=1", url, "cut");
  await index(["cut"]);
  for (const text of [traceOf(FRAMES.sluice), traceOf(FRAMES.prime), DRAIN]) {
    const { notes, parts } = await vital.provenance({ text });
    expect(notes.at(-1)).toMatch("cut is a shallow clone");
    expect(JSON.stringify([notes, parts])).not.toMatch(/recent commits|commits of cut/);
  }
  await expect(vital.provenance({ target: "drain_reservoir" })).rejects.toThrow("cut is a shallow clone");
});

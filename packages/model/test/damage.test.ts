import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cypherIn, services } from "@vital/testing/servers";
import { reopened, workspace } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const GATE = { "app/gate.py": "def may_enter(level):\n    return level >= 5\n", "app/door.py": "def shut(): pass\n" };
const DAMAGED = 'The stored text of app/gate.py is damaged. Run "vital index" to repair it.';

async function damaged(sourceIn, garbled) {
  const space = workspace(GATE);
  space.commit("app");
  await space.index([sourceIn(space.root)]);
  const saved = await space.vital.context({ query: "may_enter" });
  if (services) {
    const spoil = "MATCH (s:Source {workspace: $workspace}) SET s.text = replace(s.text, '>= 5', $garbled)";
    await cypherIn(space.options.workspace)(spoil, { garbled });
    return { ...space, saved };
  }
  await space.vital.close();
  const file = join(space.root, ".vital/vital.db");
  writeFileSync(file, readFileSync(file, "latin1").replaceAll("level >= 5", `level ${garbled}`), "latin1");
  return { ...space, vital: reopened(space), saved };
}

test.each(["<= 5", "\xbe= 5"])(
  "text that now reads %s is never served, doctor finds it, and index repairs it",
  async (garbled) => {
    const { vital, saved } = await damaged((root) => `file://${root}/app`, garbled);
    await expect(vital.show({ target: "may_enter" })).rejects.toThrow(DAMAGED);
    await expect(vital.context({ query: "may_enter" })).rejects.toThrow(DAMAGED);
    await expect(vital.verify({ context: saved })).rejects.toThrow(DAMAGED);
    expect((await vital.show({ target: "shut" })).text).toBe("def shut(): pass");
    expect((await vital.doctor()).checks).toContainEqual(
      expect.objectContaining({ status: "failed", message: DAMAGED }),
    );

    expect((await vital.index()).repos[0].parsed).toBe(1);
    expect((await vital.verify({ context: saved })).current).toBe(true);
    expect((await vital.doctor()).healthy).toBe(true);
  },
);

test("a query repairs it from a folder, if the store is its to write", async () => {
  const { vital } = await damaged(() => "app", "<= 5");
  const answer = await vital.show({ target: "may_enter" }).then(
    ({ text }) => text,
    ({ message }) => message,
  );
  expect(answer).toBe(services ? DAMAGED : GATE["app/gate.py"].trimEnd());
});

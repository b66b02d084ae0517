import { cpSync } from "node:fs";
import { join } from "node:path";
import { openVital, VitalError } from "@vital/engine";
import { answersOf, BEFORE, pendingUpdate } from "@vital/testing/small-update";
import { indexed, reopened } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../src/connection.ts";

/** A full disk, a failed write, and a code of SQLITE_IOERR's that the driver has no name for. */
const CODES = ["SQLITE_FULL", "SQLITE_IOERR_WRITE", "UNKNOWN_SQLITE_ERROR_8458"];

/** Runs `work` on the real store, but for its nth statement. Gives that statement, if it got so far. */
async function withFailure(n, work) {
  let [count, failed] = [0, undefined];
  onTestFinished(() => vi.restoreAllMocks());
  for (const method of ["exec", "run", "rows"]) {
    const real = Connection.prototype[method];
    vi.spyOn(Connection.prototype, method).mockImplementation(function (sql, ...values) {
      if (++count !== n) return real.call(this, sql, ...values);
      failed = sql;
      throw Object.assign(new Error("the disk failed"), { code: CODES[n % CODES.length] });
    });
  }
  const [{ reason: error }] = await Promise.allSettled([work()]);
  vi.restoreAllMocks();
  return { failed, error };
}

function expectRemedy(error, statement) {
  expect(error, statement).toBeInstanceOf(VitalError);
  expect(error.message).toMatch(/^Cannot use the store at .*\(the disk failed\)\. Free some disk space/);
}

test("whichever statement of an update fails, it says truly which graph is left, and a retry equals a rebuild", async () => {
  const { root, old, rebuilt } = await pendingUpdate();
  const outcomes = [];
  for (let n = 1; ; n++) {
    cpSync(join(root, ".vital"), join(root, `copy${n}`), { recursive: true });
    const vital = openVital({ cwd: root, store: `copy${n}`, refresh: false });
    onTestFinished(() => vital.close());
    const { failed, error } = await withFailure(n, () => vital.index({ sources: ["r"] }));
    if (!failed) break;
    if (error) expectRemedy(error, failed);
    expect(await answersOf(vital), failed).toEqual(error ? old : rebuilt);
    await vital.index({ sources: ["r"] });
    expect(await answersOf(vital), failed).toEqual(rebuilt);
    expect((await vital.show({ target: "r/print.py#receipt" })).object.id).toBe("r/paper.py#receipt");
    outcomes.push(`${error ? "old" : "new"} after ${failed}`);
  }
  expect(outcomes).toContain("old after COMMIT");
  expect(outcomes).toContainEqual(expect.stringMatching(/^new after .*wal_checkpoint/));
});

test("whichever statement of an export fails, it is whole or ends with the remedy", async () => {
  const vital = reopened(await indexed(BEFORE), { refresh: false });
  const whole = await answersOf(vital);
  let errors = 0;
  for (let n = 1; ; n++) {
    let answers: unknown;
    const { failed, error } = await withFailure(n, async () => {
      answers = await answersOf(vital);
    });
    if (!failed) break;
    if (error) expectRemedy(error, failed);
    else expect(answers).toEqual(whole);
    errors += Number(Boolean(error));
  }
  expect(errors).toBeGreaterThan(4);
});

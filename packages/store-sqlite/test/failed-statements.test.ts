import { cpSync } from "node:fs";
import { join } from "node:path";
import { openVital, VitalError } from "@vital/engine";
import { ALL_REPOS } from "@vital/model";
import { answersOf, BEFORE, pendingUpdate } from "@vital/testing/small-update";
import { indexed, reopened, storeOf, workspace } from "@vital/testing/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../src/connection.ts";
import { FORMAT_VERSION } from "../src/schema.ts";
import { formatOf, layoutOf, RELEASED, savedStore } from "./saved-stores.ts";

/** A full disk, a failed write, and a code of SQLITE_IOERR's that the driver has no name for. */
const CODES = ["SQLITE_FULL", "SQLITE_IOERR_WRITE", "UNKNOWN_SQLITE_ERROR_8458"];

/** Runs `work` on the real store, and fails its nth statement. Gives that statement, if it was reached. */
async function withFailure(n, work) {
  let [count, failed] = [0, undefined];
  for (const method of ["exec", "run", "rows", "records"]) {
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
  // A failed update is retried on the store that it left, so the update that succeeds follows all of those failures.
  for (let n = 1, copy = 0, isUpdated = true; ; n++) {
    if (isUpdated) cpSync(join(root, ".vital"), join(root, `copy${++copy}`), { recursive: true });
    const vital = openVital({ cwd: root, store: `copy${copy}`, refresh: false });
    onTestFinished(() => vital.close());
    const { failed, error } = await withFailure(n, () => vital.index({ sources: ["r"] }));
    isUpdated = !error;
    if (error) expectRemedy(error, failed);
    expect(await answersOf(vital), failed).toEqual(error ? old : rebuilt);
    if (isUpdated) expect((await vital.show({ target: "r/print.py#receipt" })).object.id).toBe("r/paper.py#receipt");
    if (!failed) break;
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

test("whichever statement of a migration fails, the store stays as it was, and a copy answers", async () => {
  const layout = layoutOf(workspace(savedStore(RELEASED)));
  const answeredByCopy = [];
  for (let n = 1; !answeredByCopy.includes("COMMIT"); n++) {
    const space = workspace(savedStore(RELEASED));
    const read = () => storeOf(space.options).read(ALL_REPOS, (snapshot) => snapshot.fileStates("app"));
    const { failed, error } = await withFailure(n, read);
    expect(failed).toBeDefined();
    if (error) expectRemedy(error, failed);
    if (formatOf(space) === FORMAT_VERSION) continue;
    expect(layoutOf(space), failed).toEqual(layout);
    if (!error) answeredByCopy.push(failed);
  }
});

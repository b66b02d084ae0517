import { statSync } from "node:fs";
import { terminal, until } from "@vital/testing/command";
import { expect, test } from "vitest";
import { FORMAT_VERSION } from "../../src/schema.ts";
import { fileOf, formatOf, inDatabase, layoutOf, RELEASED, savedStore } from "../saved-stores.ts";

/** Enough files for a migration that lasts until it is killed. */
const MANY_FILES = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)
  INSERT INTO files SELECT 100 + i, 'app', 'tests/' || i, 'text', '', '', 4, '', 0, 0, 0, '' FROM n`;

test.skipIf(process.platform === "win32")(
  "a killed migration changes nothing, and racing processes finish it",
  async () => {
    const space = terminal(savedStore(RELEASED));
    inDatabase(space, (connection) => connection.exec(MANY_FILES));
    const layout = layoutOf(space);
    const killed = space.start(["export"]);
    // A migration makes the file private once it holds the write lock.
    await until(() => (statSync(fileOf(space)).mode & 0o077) === 0, 5);
    killed.kill("SIGKILL");
    await killed.ended;
    expect(layoutOf(space)).toEqual(layout);

    const exports = await Promise.all([1, 2, 3].map(() => space.succeed(["export"])));
    expect(new Set(exports).size).toBe(1);
    expect(formatOf(space)).toBe(FORMAT_VERSION);
    const tests = inDatabase(space, (connection) => connection.rows("SELECT count(*) FROM files WHERE role = 'test'"));
    expect(tests).toEqual([[30000]]);
  },
);

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { orNothing } from "@vital/model";
import { Connection } from "./connection.ts";
import { copyFailed } from "./errors.ts";
import { DATABASE_FILE } from "./folder.ts";
import { formatOf, migrate } from "./migration.ts";
import { FORMAT_VERSION } from "./schema.ts";

/** A temporary copy of an earlier release's store, in today's format. It never changes, so reads can share it. */
export class MigratedCopy {
  readonly connection: Connection;
  /** Of the store's files when they were copied. */
  readonly stamp: string;
  /** Only its owner can open it. */
  readonly #folder: string | undefined;

  constructor(source: Connection, storeFolder: string, stamp: string) {
    this.stamp = stamp;
    let copy: Connection | undefined;
    try {
      this.#folder = mkdtempSync(join(tmpdir(), "vital-copy-"));
      const file = join(this.#folder, DATABASE_FILE);
      source.run("VACUUM INTO ?", file);
      copy = new Connection(file);
      copy.exec("PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE; BEGIN");
      // An open file stays usable once it is deleted. So from here on, not even a killed process leaves it behind.
      this.delete();
      // The owner may have migrated the store just before it was copied.
      if (formatOf(copy, storeFolder) !== FORMAT_VERSION) migrate(copy);
      copy.exec("COMMIT");
      this.connection = copy;
    } catch (error) {
      copy?.close();
      this.delete();
      throw copyFailed(error, storeFolder);
    }
  }

  /** Windows cannot delete an open file, so the store tries again when it closes. */
  delete(): void {
    orNothing(() => this.#folder && rmSync(this.#folder, { recursive: true, force: true }));
  }
}

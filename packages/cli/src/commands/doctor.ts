import type { Diagnosis } from "@vital/engine";
import type { JsonFlag } from "../flags.ts";
import { print } from "../output.ts";
import type { VitalCommand } from "../vital-command.ts";

export function addDoctor(program: VitalCommand): void {
  program
    .command("doctor")
    .summary("check the installation and the index, and say how to fix any problem")
    .description(
      "Checks Node, git, the store's integrity, Neo4j and Redis. It changes nothing, and exits with 1 if a check fails.",
    )
    .jsonOption()
    .examples("vital doctor", "vital doctor --store neo4j://localhost")
    .vitalAction(async (vital, flags: JsonFlag) => {
      const diagnosis = await vital.doctor();
      await print(diagnosis, flags, describe);
      if (!diagnosis.healthy) process.exitCode = 1;
    });
}

const describe = ({ checks }: Diagnosis): string[] =>
  checks.map(({ name, status, message }) => `${status.padEnd(8)} ${name.padEnd(8)} ${message}`);

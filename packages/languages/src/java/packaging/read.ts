import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { readGradle } from "./gradle.ts";
import { readMaven } from "./maven.ts";

export async function read(files: PackageFiles): Promise<Reading> {
  const [maven, gradle] = [await readMaven(files), readGradle(files)];
  return {
    libraries: [...maven.libraries, ...gradle.libraries],
    declared: [...maven.declared, ...gradle.declared],
    locks: gradle.locks,
  };
}

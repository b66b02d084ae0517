// A package as people ask for it: a name, which a version or a range may follow.
import { compareVersions } from "@vital/languages/profiles";
import { VitalError } from "@vital/model";
import { admits, versionOf } from "./compare.ts";
import type { PackageUse } from "./results.ts";

/** `name@1.2`, `name==1.2`, `name <2` and `group:artifact:1.2`. */
const WITH_VERSION = /^(@?[^\s@<>=!~^]+?)(?:\s*@\s*|\s+|:(?=v?\d+\.)|(?=[<>=!~^]))(.*)$/s;
const EXACT = /^[=v ]*(\d[\w.+-]*)(?<!\.x)$/;
const BOUND = /^([<>])(=?) *(v?\d[\w.+-]*)$/;

export function readQuery(text: string): { name: string; wanted?: string } {
  const [, name = text, wanted] = WITH_VERSION.exec(text) ?? [];
  if (!wanted || /^[\s<>=!~^[(,]*v?\d/.test(wanted)) return { name, wanted };
  throw new VitalError(
    "usage",
    `"${wanted}" is no version or range. Give one package, as in ${name}@1.2.0 or "${name} <2".`,
  );
}

function isWithin(version: string, [, sign, orEqual, bound = ""]: RegExpExecArray): boolean {
  const order = Math.sign(compareVersions(version, bound));
  return order === (sign === "<" ? -1 : 1) || (order === 0 && orEqual === "=");
}

/** True also where it cannot be told, which must not hide a use. A version may be short: 4.17 is any 4.17.x. */
export async function mayInstall(use: PackageUse, wanted: string): Promise<boolean> {
  const { ecosystem, declared, lockFile, isLocal } = use;
  const [exact, version] = [EXACT.exec(wanted)?.[1], versionOf(use)];
  if (isLocal) return false;
  if (!version) {
    const isWhole = exact !== undefined && exact.split(".").length > 2;
    return !(isWhole && declared && !lockFile) || (await admits(ecosystem, declared, exact)) !== false;
  }
  if (exact) return compareVersions(version, exact) === 0 || version.replace(/^v/, "").startsWith(`${exact}.`);
  // Whatever the ecosystem, people write `<2` and `>=1.2 <1.4`.
  const bounds = wanted.split(/[\s,]+(?=[<>])/).map((bound) => BOUND.exec(bound));
  if (bounds.every((bound) => bound !== null)) return bounds.every((bound) => isWithin(version, bound));
  return (await admits(ecosystem, wanted, version)) !== false;
}

import { baseName, compareText } from "@vital/model";
import * as all from "./all.ts";
import type { Ecosystem } from "./ecosystem.ts";
import type { Container, Profile } from "./profile.ts";

export const PROFILES: readonly Profile[] = Object.values(all).sort((a, b) => compareText(a.name, b.name));

/** By an extension, with its one or two dots, or by a whole name. */
const BY_ENDING = new Map(
  PROFILES.flatMap((profile) =>
    [...profile.extensions, ...(profile.fileNames ?? [])].map((ending) => [ending, profile] as const),
  ),
);

export function profileOf(path: string): Profile | undefined {
  const name = baseName(path);
  const dot = name.lastIndexOf(".");
  if (dot < 0) return BY_ENDING.get(name);
  const endingFrom = (start: number): Profile | undefined => BY_ENDING.get(name.slice(start).toLowerCase());
  const earlier = name.lastIndexOf(".", dot - 1);
  return (earlier < 0 ? undefined : endingFrom(earlier)) ?? endingFrom(dot);
}

/** From a script's `#!` line. */
export function profileOfScript(text: string): Profile | undefined {
  if (!text.startsWith("#!")) return undefined;
  const programs = (text.split("\n", 1)[0] ?? "").slice(2).trim().split(/\s+/).map(baseName);
  return PROFILES.find(({ interpreter }) => programs.some((program) => interpreter?.test(program)));
}

/** From a file's name, or else its `#!` line. */
export const profileOfSource = (path: string, text: string): Profile | undefined =>
  profileOf(path) ?? profileOfScript(text);

export const containerOf = (path: string): Container | undefined => profileOf(path)?.container;

export const familyOf = (path: string): string | undefined => profileOf(path)?.family;

/** False only if two files are known to be in languages that cannot call each other. */
export function mayCall(caller: string, callee: string): boolean {
  const [a, b] = [caller, callee].map(familyOf);
  return !a || !b || a === b || profileOf(callee)?.isContract === true;
}

export const hasNamespaces = (path: string): boolean => profileOf(path)?.hasNamespaces === true;

export const ECOSYSTEMS: readonly Ecosystem[] = PROFILES.flatMap(({ ecosystem }) => ecosystem ?? []);

const PACKAGE_FILE = new RegExp(ECOSYSTEMS.map(({ files }) => files.source).join("|"));

/** Whether it is a manifest or a lock file of any ecosystem. */
export const isPackageFile = (path: string): boolean => PACKAGE_FILE.test(path);

/** The ecosystem in which a source file would be published. */
export function ecosystemOf(path: string): Ecosystem | undefined {
  const own = familyOf(path);
  return PROFILES.find(({ family, ecosystem }) => ecosystem && family === own)?.ecosystem;
}

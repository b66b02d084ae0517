// What a rule for a whole file asks of that file and of its project.
import { baseName, type Datum, type FileRef, folderOf, imported, member, type RuleCall } from "@vital/model";
import { MAIN_EXPORT } from "../modules.ts";
import { packagesAround } from "../packages.ts";

export const folderAround = ({ file }: RuleCall): FileRef => ({ repo: file.repo, path: folderOf(file.path) });

/** Whether the nearest package that has dependencies has such a one. */
export function dependsOn(call: RuleCall, name: RegExp): boolean {
  const own = packagesAround(folderAround(call), call.workspace).find(({ published }) => published?.length);
  return own?.published?.some((dependency) => name.test(dependency)) ?? false;
}

/** Undefined if the file does not export it. */
export function ownExport(call: RuleCall, name: string): Datum | undefined {
  const specifier = `./${baseName(call.file.path)}`;
  const keys = name === "default" ? [MAIN_EXPORT, name] : [name];
  const values = [
    ...keys.map((key) => () => call.module(specifier).member(key)),
    () => call.find(member(imported(specifier), name)),
  ];
  for (const find of values) {
    const value = find();
    if (value && (value.kind !== "unknown" || value.id)) return value;
  }
  return undefined;
}

/** What a tool's configuration file exports, which may be given by a function, or be wrapped by plugins. */
export function configurationOf(call: RuleCall): Datum | undefined {
  let value = ownExport(call, "default");
  for (let steps = 0; value && value.kind !== "record" && value.kind !== "list" && steps < 8; steps++)
    value = value.kind === "function" ? value.result() : value.items()[0];
  return value;
}

import type { Impact, Shown } from "@vital/engine";
import { counted, indented } from "./words.ts";

type Owners = NonNullable<Impact["owners"]>;
type Ownership = Owners["changed"];
type Share = Omit<Ownership["owners"][number], "name">;

const REPOS_NAMED = 3;
const OWNERS_NAMED = 30;
export const OWNERS_COUNTED = 20;

const listOf = (names: string[], most: number, all = names.length, separator = ", "): string =>
  names.slice(0, most).join(separator) + (all > most ? ` and ${all - most} more` : "");

/** Undefined if nobody owns it. */
export function ownersText({ owners, ownersUnknown }: Pick<Shown, "owners" | "ownersUnknown">): string | undefined {
  return ownersUnknown ? `unknown (${ownersUnknown})` : listOf(owners, OWNERS_NAMED, owners.length, " ") || undefined;
}

const filesText = ({ files }: Share): string => counted(files, "file");

function dependentsText({ objects, tests, repos }: Share): string {
  const counts = [
    ...(objects > 0 ? [counted(objects, "dependent")] : []),
    ...(tests > 0 ? [counted(tests, "test")] : []),
  ];
  return `${counts.join(", ")} in ${listOf(repos, REPOS_NAMED)}`;
}

const namesIn = (owners: Ownership["owners"]): string =>
  listOf(
    owners.map(({ name }) => name),
    OWNERS_NAMED,
  );

function describeOwnership(
  title: string,
  { owners, unowned, unknown }: Ownership,
  textOf: (share: Share) => string,
  most: number,
): string[] {
  const examples = unowned?.examples.slice(0, most) ?? [];
  const lines = [
    ...owners.slice(0, most).map((owner) => `${owner.name}: ${textOf(owner)}`),
    ...(owners.length > most ? [`also ${namesIn(owners.slice(most))}`] : []),
    ...(unowned ? [`no owner: ${textOf(unowned)} (${listOf(examples, examples.length, unowned.files)})`] : []),
    ...(unknown ? [`unknown: ${textOf(unknown)} (${unknown.reasons.join("; ")})`] : []),
  ];
  return lines.length > 0 ? [`${title}:`, ...indented(lines)] : [];
}

const [OF_CHANGE, OF_DEPENDENTS] = ["Owners of the change", "Owners of what depends on it"];

/** Past the first `most` of a list, owners are only named. */
export function describeOwners({ owners }: Pick<Impact, "owners">, most: number): string[] {
  if (!owners) return [];
  return [
    ...describeOwnership(OF_CHANGE, owners.changed, filesText, most),
    ...describeOwnership(OF_DEPENDENTS, owners.dependents, dependentsText, most),
  ];
}

/** For a reply that has room for nothing else. */
export function describeOwnersBriefly({ owners }: Pick<Impact, "owners">, most: number): string[] {
  const line = (title: string, { owners: own, unowned, unknown }: Ownership): string[] => {
    const names = own.map(({ name }) => name);
    const parts = [
      listOf(names, most),
      unowned && `no owner for ${filesText(unowned)}`,
      unknown && `unknown for ${filesText(unknown)}`,
    ].filter(Boolean);
    return parts.length > 0 ? [`${title}: ${parts.join("; ")}`] : [];
  };
  return owners ? [...line(OF_CHANGE, owners.changed), ...line(OF_DEPENDENTS, owners.dependents)] : [];
}

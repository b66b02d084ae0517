// The names that a component's path gives it.
import { baseName, folderOf, type Workspace } from "@vital/model";

const EXTENSIONS = /(?:\.(?:client|server|global|island))*\.\w+$/;

export const camelCase = (name: string): string =>
  name.replace(/(?<!-)-+(\w)/g, (_, letter: string) => letter.toUpperCase());

/** `user-card`, `user_card` and `userCard` all give `UserCard`. */
export const pascalCase = (name: string): string =>
  name.replace(/(?:^|[^\p{L}\p{N}]+)([\p{L}\p{N}]|$)/gu, (_, letter: string) => letter.toUpperCase());

/** `myURLList` has `my`, `URL` and `List`. */
const wordsOf = (name: string): string[] =>
  name.split(/[^\p{L}\p{N}]+|(?<=\p{Ll}\p{N}*)(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u).filter(Boolean);

/** `user-card` and `user-card/index` give `UserCard`. */
export function componentNameOf(path: string): string {
  const stem = baseName(path).replace(EXTENSIONS, "");
  return pascalCase((/^index$/i.test(stem) && baseName(folderOf(path))) || stem);
}

/** A file's component is shared under the last word of its name, which no prefix changes. */
export const componentFileKey = (name: string): string => `<component file>${wordsOf(name).at(-1)?.toLowerCase()}`;

/** Whether a tag that is not known to be registered may still mean one of the repo's files. */
export const hasComponentFile = (name: string, repo: string, workspace: Workspace): boolean =>
  workspace.sharers(repo, componentFileKey(name)).some((path) => componentNameOf(path) === name);

/** Nuxt puts a file's folders before its name, except those that the name already starts with. */
export function scannedNameOf(path: string, prefix: string, hasFolders: boolean): string {
  const stem = baseName(path).replace(EXTENSIONS, "");
  const own = wordsOf(/^index$/i.test(stem) ? (hasFolders ? "" : baseName(folderOf(path))) : stem);
  // A folder in brackets only groups files.
  const folders = hasFolders
    ? folderOf(path)
        .split("/")
        .filter((folder) => !folder.startsWith("("))
    : [];
  const before = [prefix, ...folders].flatMap(wordsOf);
  const isRepeated = (_: string, start: number): boolean =>
    before.slice(start).every((word, index) => word.toLowerCase() === own[index]?.toLowerCase());
  const repeated = before.findIndex(isRepeated);
  return pascalCase([...(repeated < 0 ? before : before.slice(0, repeated)), ...own].join("-"));
}

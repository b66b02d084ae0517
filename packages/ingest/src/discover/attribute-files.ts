// Reads the .gitattributes files of a plain folder, such as an unpacked archive, where there is no git to ask.
import type { Attributes } from "@vital/git";
import { baseName, folderOf, foldersUp } from "@vital/model";
import { ignoreRules } from "./patterns.ts";

interface Rule {
  matches(path: string): boolean;
  attributes: Attributes;
}

const LINE = /^[ \t]*(?:"([^"\n]+)"|([^\s#!"]\S*))[ \t]+(\S.*)$/gm;
const SETTING = /([-!]?)([\w.][\w.-]*)(?:=(\S*))?/g;

/** `read` gives the text of one of the paths. */
export function attributesInFolder(paths: string[], read: (path: string) => string): Map<string, Attributes> {
  const files = paths.filter((path) => baseName(path) === ".gitattributes");
  const rules = new Map(files.map((path) => [folderOf(path), rulesIn(read(path))]));
  const attributesOf = (path: string): Attributes[] =>
    foldersUp(folderOf(path))
      .reverse()
      .flatMap(
        (folder) =>
          rules.get(folder)?.filter(({ matches }) => matches(folder ? path.slice(folder.length + 1) : path)) ?? [],
      )
      .map(({ attributes }) => attributes);
  return new Map(files.length > 0 ? paths.map((path) => [path, Object.assign({}, ...attributesOf(path))]) : []);
}

function rulesIn(text: string): Rule[] {
  const lines = [...text.matchAll(LINE)].filter(([, , , settings]) => settings?.includes("linguist-"));
  return lines.map(([, quoted, plain, settings = ""]) => {
    const entries = [...settings.matchAll(SETTING)].map(([, sign, name, value]) => [
      name,
      sign === "!" ? undefined : sign !== "-" && (value ?? true),
    ]);
    // Unlike in .gitignore, a pattern that matches a folder says nothing of the files in it.
    const pattern = ignoreRules([quoted ?? plain ?? "", "!*/"]);
    return { matches: (path) => pattern.ignores(path), attributes: Object.fromEntries(entries) };
  });
}

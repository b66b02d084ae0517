import { baseName } from "@vital/model";

export interface GoManifest {
  module?: string;
  /** The modules that it imports itself. */
  requires: string[];
  /** A module, and the folder or the other module that stands in for it. */
  replaces: [module: string, target: string][];
  /** In go.work: the folders of its modules. */
  uses?: string[];
}

export const MANIFEST = "go.mod";
export const WORKSPACE = "go.work";

export const isManifest = (path: string): boolean => [MANIFEST, WORKSPACE].includes(baseName(path));

export function summarizeManifest(_path: string, text: string): GoManifest {
  const manifest: GoManifest & { uses: string[] } = { requires: [], replaces: [], uses: [] };
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words: string[] = (line.split("//")[0] ?? "").match(/[()]|[^\s"`()]+/g) ?? [];
    if (words.at(-1) === "(" || words[0] === ")") {
      block = words[0] === ")" ? undefined : words[0];
      continue;
    }
    const [directive, name] = block ? [block, words[0]] : words;
    const target = words[words.indexOf("=>") + 1];
    if (!name) continue;
    if (directive === "module") manifest.module = name;
    else if (directive === "use") manifest.uses.push(name);
    else if (directive === "require" && !line.includes("// indirect")) manifest.requires.push(name);
    else if (directive === "replace" && words.includes("=>") && target) manifest.replaces.push([name, target]);
  }
  return manifest;
}

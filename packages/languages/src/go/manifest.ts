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

/** A line of a block has the verb that opens the block. */
export interface Directive {
  verb: string;
  words: string[];
  isIndirect: boolean;
}

export function directivesIn(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const all: string[] = (line.split("//")[0] ?? "").match(/[()]|[^\s"`()]+/g) ?? [];
    if (all.at(-1) === "(" || all[0] === ")") {
      block = all[0] === ")" ? undefined : all[0];
      continue;
    }
    const [verb = "", ...words] = block ? [block, ...all] : all;
    if (words.length > 0) directives.push({ verb, words, isIndirect: line.includes("// indirect") });
  }
  return directives;
}

export function summarizeManifest(_path: string, text: string): GoManifest {
  const manifest: GoManifest & { uses: string[] } = { requires: [], replaces: [], uses: [] };
  for (const { verb, words, isIndirect } of directivesIn(text)) {
    const [name = "", target] = [words[0], words[words.indexOf("=>") + 1]];
    if (verb === "module") manifest.module = name;
    else if (verb === "use") manifest.uses.push(name);
    else if (verb === "require" && !isIndirect) manifest.requires.push(name);
    else if (verb === "replace" && words.includes("=>") && target) manifest.replaces.push([name, target]);
  }
  return manifest;
}

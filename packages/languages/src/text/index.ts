// Files that no grammar reads: Markdown by its sections, and all others as windows.
import type { Language, ModuleRules } from "@vital/model";
import { splitLines } from "@vital/text";
import { addSections } from "./sections.ts";
import { TextDraft } from "./text-draft.ts";
import { windowsIn } from "./windows.ts";

const NO_MODULES: ModuleRules = {
  isManifest: () => false,
  summarizeManifest: () => undefined,
  packagesOf: () => [],
  findModule: () => undefined,
  builtIns: () => ({ declarations: [], exports: [], wildcards: [] }),
};

const extractor =
  (addPassages: (lines: string[], draft: TextDraft) => void): Language["extract"] =>
  async (text) => {
    const lines = splitLines(text);
    const draft = new TextDraft(lines.length);
    addPassages(lines, draft);
    return draft.facts();
  };

export const isMarkdown = (path: string): boolean => /\.(md|markdown|mdx|mdown|mkd|mdc)$/i.test(path);

export const markdown: Language & { name: string } = {
  name: "markdown",
  modules: NO_MODULES,
  extract: extractor(addSections),
};

export const plainText: Language & { name: string } = {
  name: "text",
  modules: NO_MODULES,
  extract: extractor((lines, draft) => {
    for (const window of windowsIn(lines, [1, lines.length])) draft.add({ ...window, kind: "text" });
  }),
};

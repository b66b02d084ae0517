// A notebook is one module. Its kernel's cells are parsed together, and its other cells are passages.
import { bestBy, type FileFacts, groupBy, type Language, type PlacedObject } from "@vital/model";
import { type Cell, cellsIn, splitLines } from "@vital/text";
import { python } from "../python/index.ts";
import { startCpuClock } from "../syntax/limits.ts";
import { plainText } from "../text/index.ts";
import { ownPackageOf, parsedProfile } from "./kernels.ts";
import { codeOf, foreignFileOf } from "./magics.ts";
import { withPassages } from "./passages.ts";

/** Undefined once the time is up. */
type Parse = (lines: string[]) => Promise<FileFacts | undefined>;

export const jupyter: Language = {
  modules: python.modules,
  async extract(text, path, timeLimitMs): Promise<FileFacts | undefined> {
    const lines = splitLines(text);
    const cells = cellsIn(lines);
    const parsable = cells.filter((cell) => parsedProfile(cell.language) && foreignFileOf(cell) === undefined);
    const [[name = "", code = []] = []] = bestBy(
      [...groupBy(parsable, ({ language }) => language)],
      ([, own]) => own.length,
    );
    const profile = parsedProfile(name);
    const { extract } = (await profile?.load()) ?? plainText;
    const cpuTime = startCpuClock();
    const parse: Parse = async (own) => {
      const timeLeft = timeLimitMs - cpuTime();
      return timeLeft > 0 ? extract(`${own.join("\n")}\n`, path + (profile?.extensions[0] ?? ""), timeLeft) : undefined;
    };
    const ownPackage = ownPackageOf(name, path);
    const facts = await parseTogether(code, [ownPackage ?? "", ...lines.slice(1).fill("")], parse);
    const isCode = new Set(code);
    // Nothing can import a notebook, so no other file may find its names.
    const shared = (ownPackage && facts?.shared) || [];
    return (
      facts &&
      withPassages(
        { ...facts, shared, language: profile?.name },
        cells.filter((cell) => !isCode.has(cell)),
      )
    );
  },
};

/**
 * Writes the cells into a blank `program`. Each is first parsed alone, as its kernel would, so that an open quote or
 * bracket cannot reach the next.
 */
async function parseTogether(cells: Cell[], program: string[], parse: Parse): Promise<FileFacts | undefined> {
  let isClean = true;
  for (const cell of cells) {
    const code = codeOf(cell).map((line) => line.code);
    const alone = await parse(code);
    if (!alone) return undefined;
    isClean &&= alone.isClean;
    const sound = alone.isClean ? code : await soundDeclarations(code, alone.objects, parse);
    for (const [index, line] of sound.entries()) program[cell.heading + index] = line;
  }
  const facts = await parse(program);
  return facts && { ...facts, isClean: isClean && facts.isClean };
}

/** A broken cell's lines, with all but its whole declarations blank. */
async function soundDeclarations(code: string[], objects: PlacedObject[], parse: Parse): Promise<string[]> {
  const sound = code.map(() => "");
  for (const { kind, name, start, end } of objects) {
    const own = code.slice(start - 1, end);
    if (kind === "module" || name.includes(".") || /^\s/.test(own[0] ?? "") || !(await parse(own))?.isClean) continue;
    for (const [index, line] of own.entries()) sound[start - 1 + index] = line;
  }
  return sound;
}

// The repos that a data set's rows are about, as the user has downloaded them.
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type GraphObject, getOrCreate, type SourceFile, VitalError } from "@vital/model";
import { splitLines, squeezed, textOf } from "@vital/text";
import { mean } from "../evidence.ts";
import type { ScratchIndex, ScratchIndexes } from "../scratch-index.ts";
import { UnusableTask } from "../task.ts";

/** The checkout matches a row if the row has this share of a declaration's lines. */
const LEAST_SHARED = 0.9;

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

export interface Declaration {
  object: GraphObject;
  file: SourceFile;
  outline: GraphObject[];
}

export class Checkouts {
  readonly folder: string;
  readonly #scratchIndexes: ScratchIndexes;
  readonly #opened = new Map<string, Promise<ScratchIndex>>();

  constructor(folder: string, scratchIndexes: ScratchIndexes) {
    if (!isFolder(folder)) throw new VitalError("usage", `There is no folder at "${folder}". Check --repos.`);
    this.folder = resolve(folder);
    this.#scratchIndexes = scratchIndexes;
  }

  /** Takes a folder's path under the checkouts'. Its copy is indexed once, as `repo`, and is handed out with no edits. */
  async open(project: string, repo: string): Promise<ScratchIndex> {
    const source = join(this.folder, project);
    if (!isFolder(source)) throw new UnusableTask(`Its repo is not at ${source}.`);
    const scratch = await getOrCreate(this.#opened, project, async () => {
      const opened = this.#scratchIndexes.open();
      await opened.fill([`${repo}=${source}`]);
      return opened;
    });
    await scratch.undo();
    return scratch;
  }
}

interface DeclarationQuery {
  repo: string;
  /** Where it may be. */
  paths: string[];
  name: string;
  /** The row's text of it, in which case may differ. */
  reference: string;
}

export async function findDeclaration(
  { repo, paths, name, reference }: DeclarationQuery,
  scratch: ScratchIndex,
): Promise<Declaration> {
  const [file] = await scratch.read((snapshot) => snapshot.files(paths.map((path) => ({ repo, path }))));
  if (!file) throw new UnusableTask(`Its checkout has no ${paths[0]} that Vital reads.`);
  const outline = await scratch.read((snapshot) => snapshot.outlines([file]));
  const named = outline.filter((object) => object.name.toLowerCase() === name.toLowerCase());
  if (named.length === 0) throw new UnusableTask(`${file.path} declares no ${name}. Check out the data set's commit.`);

  const theirs = squeezed(reference).toLowerCase();
  const isShared = (line: string): number => Number(theirs.includes(squeezed(line).toLowerCase()));
  const object = named.find(({ line, end }) => {
    const lines = splitLines(textOf({ start: line, end }, splitLines(file.text))).filter((own) => own.trim());
    return mean(lines.map(isShared)) >= LEAST_SHARED;
  });
  if (!object)
    throw new UnusableTask(`${name} in ${file.path} differs from the row's. Check out the data set's commit.`);
  return { object, file, outline };
}

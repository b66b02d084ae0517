import type { Version } from "@vital/ingest/moves";
import { splitLines } from "@vital/text";
import type { Archive } from "./archive.ts";

const MOST_COMMITS = 5000;
const TEXTS_A_PAGE = 40;
/** Stands for a file's start and end. No decoded text holds it. */
const EDGE = "\0";

/** An object in one commit. */
export interface Sight {
  version: Version;
  /** A file that holds all of these has the object unchanged, and need not be parsed. */
  marks?: string[];
  /** A file that holds this has the object, changed or not. Only one at the top level has such a line. */
  heading?: string;
}

/** The commits that changed one file, and the file in each. */
export class FileHistory {
  /** Newest first. */
  readonly commits: string[];
  readonly #parents: Map<string, string[]>;
  readonly #path: string;
  readonly #archive: Archive;
  #page = { commits: new Set<string>(), texts: new Map<string, string>() };

  static async read(path: string, from: string, archive: Archive): Promise<FileHistory> {
    return new FileHistory(path, (await archive.commitsChanging(path, from, MOST_COMMITS)) ?? new Map(), archive);
  }

  private constructor(path: string, parents: Map<string, string[]>, archive: Archive) {
    this.commits = [...parents.keys()];
    this.#parents = parents;
    this.#path = path;
    this.#archive = archive;
  }

  /** The nearest earlier commits that changed the file. Undefined beyond those that were read. */
  parentsOf(commit: string): string[] | undefined {
    return this.#parents.get(commit);
  }

  /** `known` is the same object in a commit nearby. */
  async sight(commit: string, id: string, known?: Sight): Promise<Sight | undefined> {
    const text = await this.#textAt(commit);
    // A file that lacks an object's name need not be parsed to know that it lacks the object.
    const name = /[\w$]+(?=(?:\([^()]*\))?(?:~\d+)?$)/.exec(id)?.[0] ?? "";
    if (text === undefined || !mayName(text, name)) return undefined;
    const padded = `${EDGE}\n${text.replace(/\n?$/, "\n")}${EDGE}`;
    if (known?.marks?.every((mark) => padded.includes(mark))) return known;
    const versions = await this.#archive.versionsOf(this.#path, text);
    const version = versions.find((candidate) => candidate.id === id);
    if (!version) return undefined;
    const lines = splitLines(text);
    const own = lines[version.line - 1] ?? "";
    const isUnique = !version.name.includes(".") && /^\S/.test(own) && lines.indexOf(own) === lines.lastIndexOf(own);
    const heading = version.kind === "module" ? EDGE : isUnique ? `\n${own}\n` : undefined;
    return { version, marks: marksOf(version, versions, lines), heading };
  }

  async #textAt(commit: string): Promise<string | undefined> {
    const nameOf = (hash: string): string => `${hash}:${this.#path}`;
    if (!this.#page.commits.has(commit)) {
      const first = this.commits.indexOf(commit);
      const commits = first < 0 ? [commit] : this.commits.slice(first, first + TEXTS_A_PAGE);
      const paths = new Map(commits.map((hash) => [nameOf(hash), this.#path]));
      this.#page = { commits: new Set(commits), texts: await this.#archive.texts(paths) };
    }
    return this.#page.texts.get(nameOf(commit));
  }
}

/** A passage's name is in lower case and has no apostrophes, however its heading was written. */
const mayName = (text: string, name: string): boolean =>
  text.includes(name) || ["section", "text"].includes(name) || text.toLowerCase().replace(/['’]/g, "").includes(name);

/** Its text from the line before to the next line of code, since it could have had more, and the names around it. */
function marksOf(version: Version, versions: Version[], lines: string[]): string[] {
  const { start, end } = version;
  const next = lines.findIndex((line, index) => index >= end && line.trim());
  const stretch = lines.slice(Math.max(0, start - 2), next < 0 ? undefined : next + 1).join("\n");
  const around = versions.filter(
    (outer) => version.name.startsWith(`${outer.name}.`) && outer.start <= start && end <= outer.end,
  );
  return [
    `${start === 1 ? EDGE : ""}\n${stretch}\n${next < 0 ? EDGE : ""}`,
    ...around.map(({ line }) => `\n${lines[line - 1]}\n`),
  ];
}

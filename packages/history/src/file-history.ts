import type { Version } from "@vital/ingest/moves";
import { splitLines } from "@vital/text";
import type { CommitReader } from "./commit-reader.ts";
import { type PresenceTest, presenceTestOf } from "./headings.ts";

const MOST_COMMITS = 5000;
const TEXTS_A_PAGE = 16;
/** Stands for a file's start and end. No decoded text holds it. */
const BOUNDARY = "\0";

/** An object in one commit. */
export interface Occurrence {
  version: Version;
  /** A file that holds all of these has the object unchanged, and need not be parsed. */
  snippets?: string[];
  /** A file that passes this has the object, changed or not. */
  isIn?: PresenceTest;
}

/** The commits that changed one file, and the file in each. */
export class FileHistory {
  /** Newest first. */
  readonly commits: string[];
  /** The nearest earlier commits that changed the file. It lacks the commits beyond those that were read. */
  readonly parents: ReadonlyMap<string, string[]>;
  readonly #path: string;
  readonly #reader: CommitReader;
  #page = { commits: new Set<string>(), texts: new Map<string, string>() };

  static async read(path: string, from: string, reader: CommitReader): Promise<FileHistory> {
    return new FileHistory(path, await reader.commitsChanging(path, from, MOST_COMMITS), reader);
  }

  private constructor(path: string, parents: Map<string, string[]>, reader: CommitReader) {
    this.commits = [...parents.keys()];
    this.parents = parents;
    this.#path = path;
    this.#reader = reader;
  }

  /** `known` is the same object in a commit nearby. */
  async find(commit: string, id: string, known?: Occurrence): Promise<Occurrence | undefined> {
    const text = await this.textAt(commit);
    if (text === undefined || !mayHave(text, id)) return undefined;
    if (known?.snippets?.every((snippet) => holds(text, snippet))) return known;
    const versions = await this.#reader.versionsOf(this.#path, text);
    const version = versions.find((candidate) => candidate.id === id);
    if (!version) return undefined;
    const lines = splitLines(text);
    const around = versions.filter(
      ({ name, start, end }) => version.name.startsWith(`${name}.`) && start <= version.start && version.end <= end,
    );
    return { version, snippets: snippetsOf(version, around, lines), isIn: presenceTestOf(version, around, lines) };
  }

  /** The same, but it gives `known` wherever the object seems to be, even if it has changed. That seldom needs a parse. */
  async findRoughly(commit: string, id: string, known: Occurrence): Promise<Occurrence | undefined> {
    const text = await this.textAt(commit);
    return text !== undefined && known.isIn?.(text) ? known : this.find(commit, id, known);
  }

  async textAt(commit: string): Promise<string | undefined> {
    const nameOf = (hash: string): string => `${hash}:${this.#path}`;
    if (!this.#page.commits.has(commit)) {
      const first = this.commits.indexOf(commit);
      const commits = first < 0 ? [commit] : this.commits.slice(first, first + TEXTS_A_PAGE);
      const paths = new Map(commits.map((hash) => [nameOf(hash), this.#path]));
      this.#page = { commits: new Set(commits), texts: await this.#reader.texts(paths) };
    }
    return this.#page.texts.get(nameOf(commit));
  }
}

/** A file that lacks an object's name need not be parsed to know that it lacks the object. */
export function mayHave(text: string, id: string): boolean {
  const name = /[\w$]+(?=(?:\([^()]*\))?(?:~\d+)?$)/.exec(id)?.[0] ?? "";
  if (text.includes(name) || ["section", "text"].includes(name)) return true;
  // A passage's name is in lower case and has no apostrophes, however its heading was written.
  return text.toLowerCase().replace(/['’]/g, "").includes(name);
}

const holds = (text: string, snippet: string): boolean =>
  text.includes(snippet) || `${BOUNDARY}\n${text}${text.endsWith("\n") ? "" : "\n"}${BOUNDARY}`.includes(snippet);

/** Its text from the line before to the next line of code, since it could have had more, and the names around it. */
function snippetsOf({ start, end }: Version, around: Version[], lines: string[]): string[] {
  const next = lines.findIndex((line, index) => index >= end && line.trim());
  const excerpt = lines.slice(Math.max(0, start - 2), next < 0 ? undefined : next + 1).join("\n");
  return [
    `${start === 1 ? BOUNDARY : ""}\n${excerpt}\n${next < 0 ? BOUNDARY : ""}`,
    ...around.map(({ line }) => `\n${lines[line - 1]}\n`),
  ];
}

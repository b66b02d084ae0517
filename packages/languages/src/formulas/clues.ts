// Most functions have nothing to do with endpoints, and one search of a file's text tells which.
import { type Framework, isDistinctive } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { Span } from "../syntax/node.ts";
import type { Reader } from "./reader.ts";
import { CLUE, isVerb, traitsOf } from "./words.ts";

/** The words, strings and calls of a file that suggest an endpoint. */
export class Clues {
  readonly #text: string;
  readonly #file: FileDraft;
  readonly #reader: Reader;
  #imports = -1;
  #used = new Set<Framework>();
  #words: number[] | undefined;
  /** Undefined where a framework may take any call for its own. */
  #offsets: Uint32Array | undefined;

  constructor(text: string, file: FileDraft, reader: Reader) {
    this.#text = text;
    this.#file = file;
    this.#reader = reader;
  }

  /** `imports` are those that the file has had so far. */
  areIn({ start, end }: Span, imports: readonly string[]): boolean {
    if (imports.length !== this.#imports) this.#update(imports);
    const offsets = this.#offsets;
    if (!offsets) return true;
    let [low, high] = [0, offsets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((offsets[middle] as number) < start) low = middle + 1;
      else high = middle;
    }
    return (offsets[low] ?? end) < end;
  }

  #update(imports: readonly string[]): void {
    const { path } = this.#file;
    const added = this.#reader.usedBy(path, imports.slice(Math.max(0, this.#imports)));
    const isSame = this.#imports >= 0 && [...added].every((framework) => this.#used.has(framework));
    this.#imports = imports.length;
    if (isSame) return;
    this.#used = new Set([...this.#used, ...added]);
    const isRead = this.#reader.syntax.frameworks.some(({ reads }) => reads?.test(path));
    const takesAll = isRead || [...this.#used].some(({ keeps, isNested, stubs }) => keeps || isNested || stubs);
    this.#offsets = takesAll ? undefined : this.#find();
  }

  #find(): Uint32Array {
    const [text, used] = [this.#text, this.#used];
    this.#words ??= Array.from(text.matchAll(CLUE), ({ index }) => index);
    const offsets = [...this.#words];
    // A function may do no more than pass a router on.
    for (const type of [...used].flatMap(({ routers }) => routers?.split(" ") ?? []))
      for (let at = text.indexOf(type); at >= 0; at = text.indexOf(type, at + 1)) offsets.push(at);
    for (const { name, start } of this.#file.uses.calls) {
      const { frameworks, followsPattern } = this.#reader.meaningOf(name);
      const mayBeOwn = (framework: Framework): boolean =>
        used.has(framework) || isDistinctive(name) || (framework.isGlobal === true && !isVerb(name));
      if (followsPattern || frameworks.some(mayBeOwn) || traitsOf(name).isSender) offsets.push(start);
    }
    return Uint32Array.from(offsets).sort();
  }
}

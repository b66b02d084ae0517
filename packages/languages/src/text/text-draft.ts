import { type Declaration, type FileFacts, MODULE_NAME, objectKey, type PlacedObject } from "@vital/model";

type Passage = Pick<PlacedObject, "name" | "kind" | "line" | "start" | "end"> & { lastHeadingLine?: number };

/** The objects of a text file. They are one region, and nothing in another file can refer to them. */
export class TextDraft {
  readonly #objects: PlacedObject[] = [];
  readonly #declarations: Declaration[] = [];
  readonly #occurrences = new Map<string, number>();

  constructor(lineCount: number) {
    this.#place(MODULE_NAME, { name: MODULE_NAME, kind: "module", line: 1, start: 1, end: lineCount });
  }

  /** Returns its key. Passages must come in order. */
  add(passage: Passage, parent = MODULE_NAME): string {
    const occurrence = (this.#occurrences.get(passage.name) ?? 0) + 1;
    this.#occurrences.set(passage.name, occurrence);
    const key = objectKey(passage.name, occurrence);
    this.#place(key, passage);
    this.#declarations.push({ key, kind: passage.kind, parent });
    return key;
  }

  facts(): FileFacts {
    return {
      surface: { declarations: [], exports: [], wildcards: [] },
      body: { declarations: this.#declarations, references: [], uses: [], calls: [] },
      objects: this.#objects,
      shared: [],
      isClean: true,
    };
  }

  #place(key: string, { name, kind, line, start, end, lastHeadingLine = line }: Passage): void {
    const signature: PlacedObject["signature"] = [line, lastHeadingLine];
    this.#objects.push({ key, name, kind, region: MODULE_NAME, line, start, end, signature, doc: null });
  }
}

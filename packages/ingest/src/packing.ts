// Expressions share their parts: each use of a variable repeats what it is bound to. As plain JSON they could grow
// exponentially, so facts are stored as rows, with each distinct array or object once, and -N standing for the Nth row.
import { fnv1a } from "@vital/model";

type Row = unknown[] | Record<string, unknown>;

/** To remember a part costs as much as to pack this many cells again. */
const WORTH_REMEMBERING = 12;

/** Serialises plain data that holds no negative number. */
export function pack(data: object): string {
  const packer = new Packer();
  packer.cell(data);
  return JSON.stringify(packer.rows);
}

class Packer {
  readonly rows: Row[] = [];
  /** A row whose hash is taken has the next that is free. */
  readonly #byHash = new Map<number, number>();
  readonly #byIdentity = new Map<object, number>();
  #cells = 0;

  cell(value: unknown): unknown {
    const before = this.#cells++;
    if (typeof value !== "object" || !value) return value;
    const known = this.#byIdentity.get(value);
    if (known) return known;
    const number = this.#numberOf(Array.isArray(value) ? this.#listRow(value) : this.#recordRow(value));
    if (this.#cells - before >= WORTH_REMEMBERING) this.#byIdentity.set(value, number);
    return number;
  }

  #listRow(list: unknown[]): unknown[] {
    const row = new Array(list.length);
    for (let index = 0; index < list.length; index++) row[index] = this.cell(list[index]) ?? null;
    return row;
  }

  #recordRow(record: object): Row {
    const row: Row = {};
    for (const key in record) {
      const value = record[key as keyof object];
      if (value !== undefined) row[key] = this.cell(value);
    }
    return row;
  }

  #numberOf(row: Row): number {
    const cells = cellsOf(row);
    for (let hash = hashOf(cells); ; hash++) {
      const number = this.#byHash.get(hash);
      if (number === undefined) {
        this.#byHash.set(hash, -this.rows.push(row));
        return -this.rows.length;
      }
      const other = this.rows[-number - 1] as Row;
      if (areEqual(cells, cellsOf(other)) && haveOneShape(row, other)) return number;
    }
  }
}

const cellsOf = (row: Row): unknown[] => (Array.isArray(row) ? row : Object.values(row));

function areEqual(a: unknown[], b: unknown[]): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return a.length === b.length;
}

const haveOneShape = (a: Row, b: Row): boolean =>
  Array.isArray(a) ? Array.isArray(b) : !Array.isArray(b) && areEqual(Object.keys(a), Object.keys(b));

/** Of 30 bits, so that it is not boxed. */
function hashOf(cells: unknown[]): number {
  let hash = cells.length;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    hash = Math.imul(hash ^ (typeof cell === "string" ? fnv1a(cell) : Number(cell)), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 2;
}

/** Equal parts come back as one object, so they can be remembered by identity. */
export function unpack<T>(text: string): T {
  const rows: Row[] = JSON.parse(text);
  for (const row of rows) {
    if (Array.isArray(row)) {
      for (let index = 0; index < row.length; index++)
        if (isRowNumber(row[index])) row[index] = rows[-(row[index] as number) - 1];
    } else {
      for (const key in row) if (isRowNumber(row[key])) row[key] = rows[-row[key] - 1];
    }
  }
  return rows.at(-1) as T;
}

const isRowNumber = (cell: unknown): cell is number => typeof cell === "number" && cell < 0;

// Expressions share their parts: each use of a variable repeats what it is bound to. As plain JSON they could grow
// exponentially, so facts are stored as rows, with each distinct array or object once, and -N standing for the Nth row.

type Row = unknown[] | Record<string, unknown>;

/** The data, its lists and their entries are never repeated, so only what lies deeper is looked up. */
const FIRST_SHARED_DEPTH = 3;

/** Serialises plain data that holds no negative number. */
export function pack(data: object): string {
  const rows: string[] = [];
  const byJson = new Map<string, number>();
  const byIdentity = new Map<object, number>();

  function cellOf(value: unknown, depth: number): unknown {
    if (typeof value !== "object" || !value) return value;
    if (depth < FIRST_SHARED_DEPTH) return -rows.push(jsonOf(value, depth));
    const known = byIdentity.get(value);
    if (known) return known;
    const json = jsonOf(value, depth);
    let cell = byJson.get(json);
    if (!cell) {
      cell = -rows.push(json);
      byJson.set(json, cell);
    }
    byIdentity.set(value, cell);
    return cell;
  }

  function jsonOf(value: object, depth: number): string {
    if (Array.isArray(value)) return JSON.stringify(value.map((part) => cellOf(part, depth + 1)));
    const row: Row = {};
    for (const key in value) row[key] = cellOf(value[key as keyof object], depth + 1);
    return JSON.stringify(row);
  }

  cellOf(data, 0);
  return `[${rows.join()}]`;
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

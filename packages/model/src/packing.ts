// Expressions share their parts: each use of a variable repeats what it is bound to. As plain JSON they could grow
// exponentially, so facts are stored as rows, with each distinct array or object once, and -N standing for the Nth row.

/** Serialises plain data that holds no negative number. */
export function pack(data: object): string {
  const rows = new Map<string, number>();
  const packed = new Map<object, number>();

  const cell = (value: unknown): unknown => (typeof value === "object" && value ? rowOf(value) : value);

  function rowOf(value: object): number {
    const known = packed.get(value);
    if (known) return known;
    const text = JSON.stringify(Array.isArray(value) ? value.map(cell) : mapValues({ ...value }, cell));
    const row = rows.get(text) ?? -(rows.size + 1);
    rows.set(text, row);
    packed.set(value, row);
    return row;
  }

  rowOf(data);
  return `[${[...rows.keys()].join()}]`;
}

/** Equal parts come back as one object, so they can be remembered by identity. */
export function unpack<T>(text: string): T {
  const rows: (unknown[] | Record<string, unknown>)[] = JSON.parse(text);
  const cell = (value: unknown): unknown => (typeof value === "number" && value < 0 ? rows[-value - 1] : value);
  for (const row of rows) {
    if (Array.isArray(row)) for (let index = 0; index < row.length; index++) row[index] = cell(row[index]);
    else mapValues(row, cell);
  }
  return rows.at(-1) as T;
}

function mapValues(row: Record<string, unknown>, map: (value: unknown) => unknown): object {
  for (const key in row) row[key] = map(row[key]);
  return row;
}

import {
  ALL_REPOS,
  compareText,
  EDGE_KINDS,
  type Edge,
  type FileRef,
  groupBy,
  inBatches,
  NO_LIMIT,
  type Row,
  type Snapshot,
  type Store,
  toCodeObject,
  toPublicEdge,
} from "@vital/model";

const FILES_A_PAGE = 200;

/** Keeps one snapshot open for as long as the caller reads, and no longer. */
export async function* exportRows(store: Store): AsyncIterable<Row> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  let reading = Promise.resolve();
  try {
    yield* await new Promise<AsyncIterable<Row>>((resolve, reject) => {
      const hold = (snapshot: Snapshot): Promise<void> => {
        resolve(rowsOf(snapshot));
        return released;
      };
      reading = store.read(ALL_REPOS, hold, { once: true }).catch(reject);
    });
  } finally {
    release();
    await reading;
  }
}

const byKindAndTarget = (a: Edge, b: Edge): number =>
  EDGE_KINDS.indexOf(a.kind) - EDGE_KINDS.indexOf(b.kind) || compareText(a.to, b.to);

async function* objectRows(snapshot: Snapshot, files: FileRef[]): AsyncIterable<Row> {
  const objects = await snapshot.outlines(files);
  const ids = objects.map(({ id }) => id);
  const calls = (await snapshot.unresolvedFrom(ids, NO_LIMIT)).sort((a, b) => compareText(a.name, b.name));
  const byCaller = groupBy(calls, ({ from }) => from);
  for (const object of objects) {
    const unresolved = byCaller.get(object.id)?.map(({ name, lines }) => ({ name, lines }));
    yield { type: "object", ...toCodeObject(object), ...(unresolved && { unresolved }) };
  }
}

/** In one order, whichever store they come from. */
async function* rowsOf(snapshot: Snapshot): AsyncIterable<Row> {
  const files = await snapshot.allFiles();
  const pages = inBatches(files, FILES_A_PAGE);
  for (const file of files) yield { type: "file", ...file };
  for (const page of pages) yield* objectRows(snapshot, page);
  for (const page of pages) {
    const ids = (await snapshot.outlines(page)).map(({ id }) => id);
    const edges = await snapshot.neighbours(ids, { direction: "out", kinds: EDGE_KINDS, limit: NO_LIMIT });
    for (const leaving of groupBy(edges, ({ from }) => from).values()) {
      for (const edge of leaving.sort(byKindAndTarget)) yield { type: "edge", ...toPublicEdge(edge) };
    }
  }
}

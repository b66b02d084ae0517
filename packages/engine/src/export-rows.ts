import type { Row, Store } from "@vital/model";

/** Keeps one snapshot open for as long as the caller reads, and no longer. */
export async function* exportRows(store: Store): AsyncIterable<Row> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  let reading = Promise.resolve();
  try {
    yield* await new Promise<AsyncIterable<Row>>((resolve, reject) => {
      reading = store
        .read((snapshot) => {
          resolve(snapshot.rows());
          return released;
        })
        .catch(reject);
    });
  } finally {
    release();
    await reading;
  }
}

import type { JsonValue } from "@vital/engine/evaluating";
import { messageOf, VitalError } from "@vital/model";
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";

/** One row group at a time, so that columns which no task needs are not all held at once. */
export async function* parquetRows(path: string): AsyncIterable<JsonValue> {
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
      for (const [index, value] of rows.entries()) yield { place: `row ${rowStart + index + 1} of ${path}`, value };
      rowStart = rowEnd;
    }
  } catch (cause) {
    throw new VitalError("usage", `${path} is damaged Parquet (${messageOf(cause)}). Download it again.`, { cause });
  }
}

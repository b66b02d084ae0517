import type { Datum } from "@vital/model";

/** An API's version, from `"2.0"`, `2, 0` or `new ApiVersion(2)`. It is written without `.0`. */
export function versionOf(values: Datum[]): string | undefined {
  const parts = values.flatMap((value) => (value.kind === "text" ? value : value.items()));
  const written = parts.map(({ text }) => text).join(".");
  return /^\d[\w.-]*$/.test(written) ? written.replace(/\.0$/, "") : undefined;
}

import { VitalError } from "@vital/model";
import { splitLines, toLf } from "@vital/text";

export interface JsonValue {
  value: unknown;
  /** For messages: `line 3 of hits.jsonl`. */
  place: string;
}

/** Reads JSON Lines, or one value on many lines. Blank lines are skipped, but counted. */
export function readJsonValues(text: string, name: string): JsonValue[] {
  const lines = splitLines(toLf(text));
  const whole = lines.filter((line) => line.trim()).length > 1 ? parseJson(text) : undefined;
  if (whole !== undefined) return [{ value: whole, place: name }];
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const [place, value] = [`line ${index + 1} of ${name}`, parseJson(line)];
    if (value !== undefined) return { value, place };
    const isOpening = /^\s*[[{]\s*$/.test(line);
    const message = isOpening
      ? `${name}: This is not valid JSON. It may have been cut short; save it again.`
      : `${place}: This is not JSON. Write one JSON object on each line.`;
    throw new VitalError("usage", message);
  });
}

/** Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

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
  const whole = lines.filter((line) => line.trim()).length > 1 ? parsed(text) : undefined;
  if (whole) return [{ ...whole, place: name }];
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const [place, own] = [`line ${index + 1} of ${name}`, parsed(line)];
    if (own) return { ...own, place };
    const isOpening = /^\s*[[{]\s*$/.test(line);
    const message = isOpening
      ? `${name}: This is not valid JSON. It may have been cut short; save it again.`
      : `${place}: This is not JSON. Write one JSON object on each line.`;
    throw new VitalError("usage", message);
  });
}

function parsed(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text.trim()) };
  } catch {
    return undefined;
  }
}

import type { Claim } from "../claim.ts";
import { scorer } from "../scoring.ts";
import type { CursorEvidence } from "./evidence.ts";
import { CURSOR_SIGNALS } from "./signals.ts";
import { CURSOR_WEIGHTS } from "./weights.ts";

/** People want these whatever the weights say: the labels that those were fitted on leave them out. */
const FLOORS = { cursor: 1, used: 0.05, caller: 0.01, ownField: 0.01 };

/** What the code at a cursor is likely to need, each with the chance that it does. */
export function claimsAtCursor(evidence: CursorEvidence, line: number): Claim[] {
  const score = scorer(CURSOR_SIGNALS, CURSOR_WEIGHTS, evidence);
  return evidence.objects.flatMap((object): Claim[] => {
    const floor = (relevance: number, reason: string): Claim => ({ object, relevance, reasons: () => [reason] });
    if (object.id === evidence.object.id) {
      return [
        { ...floor(FLOORS.cursor, "holds the cursor"), required: true, purpose: "change", focus: [[line, line]] },
      ];
    }
    if (evidence.used.has(object.id)) return [floor(FLOORS.used, "the code at the cursor uses it")];
    const { total, reasons } = score(object);
    const isOwnField = object.kind === "field" && object.name.includes(".") && object.region === evidence.object.region;
    return [
      { object, relevance: 1 / (1 + Math.exp(-total)), reasons },
      ...(evidence.callers.has(object.id) ? [floor(FLOORS.caller, "it uses the code at the cursor")] : []),
      ...(isOwnField ? [floor(FLOORS.ownField, "a field of the class at the cursor")] : []),
    ];
  });
}

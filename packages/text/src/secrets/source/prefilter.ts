// Finds the places where source may hold a secret. Most files have none, and need no lexing.
import { remembering } from "@vital/model";
import { HINT, type Suspicion, suspicionOf } from "../key-names.ts";
import { matchAt } from "../spans.ts";

const HINTS = new RegExp(HINT, "gi");
/** Some part of each shape that has no hint in it. Few characters can start a match, which makes it quick. */
const PART_OF_SHAPE = new RegExp(
  [
    String.raw`:\/\/(?:[^\s:/]{0,100}:|[^\n@]{0,200}@|hooks\.slack|discord)|@(?:tcp|unix)\(|[?&][Ss]ig|-----BEGIN `,
    "_(?<=gh[pousr]_|github_pat_|k_live_|k_test_|whsec_|npm_|hf_|_v1_|shp(?:at|ss|ca)_|dckr_)",
    String.raw`-(?<=gl(?:pat|rt|dt|ptt)-|xox[abeprs]-|xapp-|pypi-|\bsk-|GOCSPX-)|-(?<= -)(?:p|u|-user)`,
    String.raw`\.(?:eyJ|(?<=SG\.|ya29\.|hvs\.))|B(?:earer|asic) |A(?:KIA|SIA|Iza)|IDENTIFIED |'(?<=identified by ')`,
  ].join("|"),
  "g",
);
const WHOLE_NAME = /(?<=([\w.-]{0,40}))([\w-]{0,40})/y;
const MAY_BE_GENERATED = /[A-Za-z]\d|\d[A-Za-z]|["'][A-Za-z+/]{20}/;
const REACH = 200;

/** Cached, since code repeats the same few names. */
export const suspicionInCode = remembering(5000, (name: string): Suspicion | false => suspicionOf(name, true) ?? false);

/** The offsets of the hints that may be part of a secret's name, in order. */
export function hintsIn(text: string): number[] {
  const hints = [...text.matchAll(HINTS)];
  return hints.flatMap(({ 0: hint, index }) =>
    hint.toLowerCase() !== "key" || mayBeOfSecret(text, index) ? index : [],
  );
}

/** Nearly every `key` is a map's. One that is not says so in its name, or has a generated value. */
function mayBeOfSecret(text: string, at: number): boolean {
  const [, before = "", after = ""] = matchAt(WHOLE_NAME, text, at) ?? [];
  const suspicion = suspicionInCode(before + after);
  return suspicion === "sure" || suspicion === "likely" || MAY_BE_GENERATED.test(text.slice(at, at + REACH));
}

export const possibleShapesIn = (text: string): number[] =>
  Array.from(text.matchAll(PART_OF_SHAPE), ({ index }) => index);

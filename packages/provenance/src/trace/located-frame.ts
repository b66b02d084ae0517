import type { FileRef } from "@vital/model";
import type { LocatedPart } from "../match.ts";
import type { FileFits } from "../paths/find-files.ts";
import type { Frame } from "./read-trace.ts";

export interface LocatedFrame extends LocatedPart, FileFits {
  frame: Frame;
  /** The file that it is in, if that has other code or another function on its line. */
  driftedIn?: FileRef;
}

// Says whether a frame could have come from one version of a file, exactly as it is written.
import { isRedacted, squeezed } from "@vital/text";
import type { SearchableText } from "../searchable-text.ts";
import { type FrameInFile, isNamedAtLine } from "./frame-in-file.ts";
import { runningAt } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";

/** What the frame's line alone tells, which needs no parser. Undefined if it tells nothing. */
export function agreesByLine({ line, column, source, rules }: Frame, text: SearchableText): boolean | undefined {
  if (line === undefined) return undefined;
  if (line > text.lines.length) return rules.functions?.inlinesPastEnd ? undefined : false;
  const code = text.line(line);
  if (isRedacted(code)) return undefined;
  if (source !== undefined) return squeezed(code) === squeezed(source);
  const isCallSite = column === undefined ? undefined : rules.functions?.callSites?.isAt(code, column);
  return isCallSite ?? (text.isBlank(line) ? false : undefined);
}

/** Undefined if the frame has nothing to check. */
export function agreesWith(inFile: FrameInFile): boolean | undefined {
  const { frame, name, file, fit, named } = inFile;
  if (fit.isBuilt || frame.line === undefined) return undefined;
  const byLine = agreesByLine(frame, file.text);
  if (byLine === false || name.words.length === 0) return byLine;
  if (runningAt(frame.line, named, file) || isNamedAtLine(inFile)) return true;
  // Such a name may be one that the source never says.
  const mayBeRenamed = name.isLoose ? named.length !== 1 : name.isLiteral && named.length === 0;
  return mayBeRenamed ? byLine : false;
}

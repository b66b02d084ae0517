import type { Language } from "@vital/model";
import { FileDraft } from "../facts/file-draft.ts";
import { findSlashComment, SourceLines } from "../facts/source-lines.ts";
import { withinLimits } from "../syntax/limits.ts";
import { contractOf } from "./contract.ts";
import { Declarations } from "./declarations.ts";
import { protobufModules, sharedNamesOf } from "./modules.ts";
import { parse } from "./parse.ts";

const extract: Language["extract"] = async (text, path, timeLimitMs) =>
  withinLimits(timeLimitMs, () => {
    const { statements, isClean } = parse(text);
    const file = new FileDraft(path, new SourceLines(text, findSlashComment), () => false);
    const contract = contractOf(statements, path);
    const declarations = new Declarations(file, contract.package);
    declarations.addAll(statements, file.module);
    const { surface, body, objects, shared } = file.finish();
    return {
      surface: { ...surface, contract },
      body: { ...body, wiring: declarations.rpcs },
      objects,
      shared: [...sharedNamesOf(path), ...shared],
      isClean: isClean && declarations.isClean,
    };
  });

export const protobuf: Language = { modules: protobufModules, extract };

import type { ModuleRules } from "@vital/model";
import { describeBuiltIns } from "../facts/built-ins.ts";
import { CORE_FUNCTIONS, CORE_TYPES } from "./built-ins.ts";
import { LIBRARY_FUNCTIONS, LIBRARY_TYPES } from "./frameworks/types.ts";
import { ECOSYSTEM, namespaces } from "./namespaces.ts";
import { frameworks } from "./services/all.ts";

export const phpModules: ModuleRules = {
  ...namespaces.rules,
  isOwnName: (_, { namespace }, workspace) => Boolean(namespace && workspace.isOffered(ECOSYSTEM, namespace)),
  builtIns: () => describeBuiltIns({ ...CORE_TYPES, ...LIBRARY_TYPES }, { ...CORE_FUNCTIONS, ...LIBRARY_FUNCTIONS }),
  frameworks,
};

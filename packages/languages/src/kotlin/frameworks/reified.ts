// Functions that give their type argument: those of Koin, Kodein, Hilt, Spring, Ktor, serialisers and mocks.
import { builtIn } from "@vital/model";
import { generic, T, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, endsWith, listOf } from "../../java/frameworks/types.ts";
import { withReceiver } from "./signatures.ts";

export const reified: Library = {
  types: { CapturingSlot: { typeParameters: [T], members: { ".captured": T } } },
  values: {
    "spyk()": generic([U], U),
    "mockkClass()": byClass(),
    "slot()": generic([], builtIn("CapturingSlot", U)),
    "argumentCaptor()": byClass(builtIn("ArgumentCaptor", U)),
  },
  ofAnyReceiver: {
    "get instance koinInject koinViewModel getViewModel hiltViewModel toRoute create": generic([], U),
    "body receive receiveNullable awaitBody awaitBodyOrNull decodeFromString decodeFromJsonElement": generic([], U),
    "shouldBeInstanceOf shouldThrow assertIs assertFailsWith": generic([], U),
    getAll: generic([], listOf(U)),
    "inject viewModels activityViewModels navGraphViewModels": byClass(builtIn("Lazy", U)),
    viewModel: byClass(),
    mockk: endsWith(withReceiver(U), U),
  },
};

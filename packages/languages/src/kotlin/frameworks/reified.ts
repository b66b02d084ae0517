// Functions that give their type argument: those of Koin, Kodein, Hilt, Spring, Ktor and serialisers.
import { builtIn } from "@vital/model";
import { generic, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, listOf } from "../../java/frameworks/types.ts";

export const reified: Library = {
  ofAnyReceiver: {
    "get instance koinInject koinViewModel getViewModel hiltViewModel toRoute create": generic([], U),
    "body receive receiveNullable awaitBody awaitBodyOrNull decodeFromString decodeFromJsonElement": generic([], U),
    getAll: generic([], listOf(U)),
    "inject viewModels activityViewModels navGraphViewModels": byClass(builtIn("Lazy", U)),
    viewModel: byClass(),
  },
};

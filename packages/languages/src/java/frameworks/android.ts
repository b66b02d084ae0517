import { builtIn, PROTOCOL } from "@vital/model";
import { generic, gives, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, endsWith, listOf, OTHER_BASES, SELF } from "./types.ts";

export const android: Library = {
  types: {
    "LiveData MutableLiveData MediatorLiveData": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [PROTOCOL.construct]: takes([T]),
        [PROTOCOL.element]: T,
        "getValue()": gives(T),
        [methods("observe observeForever")]: endsWith(takes([T])),
        "map()": generic([takes([T], U)], builtIn("LiveData", U)),
        "switchMap()": generic([takes([T], builtIn("LiveData", U))], builtIn("LiveData", U)),
        "distinctUntilChanged()": gives(SELF),
        "asFlow()": gives(builtIn("Flow", T)),
      },
    },
    "ListAdapter PagingDataAdapter PagedListAdapter ArrayAdapter": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { [methods("getItem peek")]: gives(T), [methods("getCurrentList snapshot")]: gives(listOf(T)) },
    },
    ViewModelProvider: { members: { "get()": byClass() } },
  },
  ofAnyReceiver: {
    "findViewById getSystemService getParcelable getParcelableExtra getSerializable": byClass(),
    // Applications extend these types.
    requireContext: gives(builtIn("Context")),
    requireActivity: gives(builtIn("Activity")),
    requireArguments: gives(builtIn("Bundle")),
    "requireView getChildAt": gives(builtIn("View")),
  },
};

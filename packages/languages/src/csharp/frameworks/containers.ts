// What gives an instance of the type that it is asked for: containers, options, mappers and serialisers.
import { builtIn, functionOf, UNKNOWN } from "@vital/model";
import { gathers, generic, gives, methods, T, takes, U, V } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byType, OTHER_BASES, SELF, sequenceOf, taskOf } from "./types.ts";

export const containers: Library = {
  types: {
    "IOptions IOptionsSnapshot OptionsWrapper": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { ".Value": T, "Get()": gives(T) },
    },
    IOptionsMonitor: {
      typeParameters: [T],
      members: { ".CurrentValue": T, "Get()": gives(T), "OnChange()": takes([takes([T])]) },
    },
    OptionsBuilder: {
      typeParameters: [T],
      members: {
        [methods("Configure PostConfigure Validate Bind BindConfiguration ValidateOnStart")]: takes([takes([T])], SELF),
      },
    },
  },
  values: { "Options:Create()": generic([U], builtIn("IOptions", U)) },
  // A name ends with its number of type arguments, as a type's key does.
  ofAnyReceiver: {
    "GetRequiredService`1 GetService`1 GetRequiredKeyedService`1 GetKeyedService`1 GetServiceOrCreateInstance`1":
      byType(),
    "Resolve`1 ResolveNamed`1 ResolveKeyed`1 ResolveOptional`1 GetInstance`1 CreateInstance`1": byType(),
    "GetServices`1 GetKeyedServices`1 ResolveAll`1 GetAllInstances`1 ProjectTo`1 Query`1 GetCustomAttributes`1": byType(
      sequenceOf(U),
    ),
    "Map`1 Adapt`1 Deserialize`1 DeserializeObject`1 ToObject`1 Get`1 GetValue`1 GetCustomAttribute`1 GetComponent`1":
      byType(),
    "QueryFirst`1 QueryFirstOrDefault`1 QuerySingle`1 QuerySingleOrDefault`1": byType(),
    "Map`2 Adapt`2": functionOf({ typeParameters: [V, U], parameters: [], returns: U }),
    "DeserializeAsync`1 ReadFromJsonAsync`1 GetFromJsonAsync`1 ReadAsAsync`1": byType(taskOf(U)),
    "QueryFirstAsync`1 QueryFirstOrDefaultAsync`1 QuerySingleAsync`1 QuerySingleOrDefaultAsync`1": byType(taskOf(U)),
    "QueryAsync`1": byType(taskOf(sequenceOf(U))),
    "Configure`1 PostConfigure`1": gathers(takes([U]), UNKNOWN),
    "AddOptions`1": byType(builtIn("OptionsBuilder", U)),
  },
};

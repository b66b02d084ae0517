// Spring's web clients and entities, and Retrofit.
import { builtIn, type Expression } from "@vital/model";
import { generic, gives, T, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, fluxOf, monoOf, OTHER_BASES } from "./types.ts";

const entityOf = (type: Expression): Expression => builtIn("ResponseEntity", type);

export const http: Library = {
  types: {
    "ResponseEntity HttpEntity RequestEntity": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { "getBody()": gives(T), "ok()": generic([U], entityOf(U)) },
    },
    "RestTemplate RestOperations TestRestTemplate": {
      extends: [OTHER_BASES],
      members: { "exchange()": byClass(entityOf(U)) },
    },
    Retrofit: { members: { "create()": byClass() } },
    Call: { typeParameters: [T], extends: [OTHER_BASES], members: { "execute()": gives(builtIn("Response", T)) } },
    Response: { typeParameters: [T], extends: [OTHER_BASES], members: { "body()": gives(T) } },
  },
  ofAnyReceiver: {
    "getForObject postForObject patchForObject readEntity": byClass(),
    "getForEntity postForEntity": byClass(entityOf(U)),
    bodyToMono: byClass(monoOf(U)),
    bodyToFlux: byClass(fluxOf(U)),
  },
};

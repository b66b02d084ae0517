import { findPlace, provenanceOf } from "@vital/provenance";
import { operation } from "../operation.ts";
import { request, text } from "../schemas.ts";

export const provenanceOperation = operation({
  input: request({ target: text }),
  run: ({ target }, { store, toAbsolute }) =>
    store.read(async (snapshot) => provenanceOf(await findPlace(target, snapshot, toAbsolute), snapshot)),
});

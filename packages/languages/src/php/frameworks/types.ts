// The libraries' types, by their qualified names in lower case. They are apart from the rules, which need names resolved.
import { type Expression, UNKNOWN } from "@vital/model";
import { generic, iterableOf, takes, U } from "../../facts/built-ins.ts";
import type { BuiltInTypes } from "../built-ins.ts";
import { COLLECTION_TYPES, collectionOf } from "./collection-types.ts";
import { DOCTRINE_TYPES } from "./doctrine-types.ts";
import { ELOQUENT_TYPES } from "./eloquent-types.ts";

export const LIBRARY_TYPES: BuiltInTypes = { ...COLLECTION_TYPES, ...ELOQUENT_TYPES, ...DOCTRINE_TYPES };

export const LIBRARY_FUNCTIONS: Record<string, Expression> = {
  "collect()": generic([iterableOf(U)], collectionOf(U)),
  "tap()": generic([U, takes([U])], U),
  "optional()": generic([U, takes([U], UNKNOWN)], U),
};

const namesIn = (types: BuiltInTypes): ReadonlySet<string> =>
  new Set(Object.keys(types).flatMap((key) => key.split(" ")));

export const DESCRIBED = namesIn(LIBRARY_TYPES);

/** Those whose first type argument is a key, if they have two. */
export const KEYED = namesIn(COLLECTION_TYPES);

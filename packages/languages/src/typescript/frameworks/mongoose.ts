import { builtIn, type Expression, PROTOCOL, UNKNOWN, union } from "@vital/model";
import { gives, K, T, takes, U, V } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { type Framework, from, genericIn, infers, likeArgument, promiseOf, SELF, shape } from "./framework.ts";

const queryOf = (result: Expression): Expression => builtIn("mongoose:Query", result);
const modelOf = (document: Expression): Expression => builtIn("mongoose:Model", document);
const schema = shape({ statics: K, methods: V });

export const mongoose: Framework = {
  types: {
    [from("mongoose", "Model PaginateModel")]: {
      typeParameters: [T],
      members: {
        [`${PROTOCOL.call} hydrate`]: gives(T),
        ["findOne findById findOneAndUpdate findByIdAndUpdate findOneAndDelete findByIdAndDelete findOneAndReplace " +
          "findOneAndRemove findByIdAndRemove"]: gives(queryOf(T)),
        "find where": gives(queryOf(arrayOf(T))),
        create: gives(promiseOf(T)),
        insertMany: gives(promiseOf(arrayOf(T))),
        // Comments name a model for the type of its documents.
        [PROTOCOL.rest]: T,
      },
    },
    "mongoose:Query": {
      typeParameters: [T],
      extends: [promiseOf(T)],
      members: {
        exec: takes([takes([UNKNOWN, T])], promiseOf(T)),
        "populate select sort limit skip where equals in or and session orFail collation hint clone": gives(SELF),
      },
    },
    "mongoose:HydratedDocument": likeArgument,
  },
  values: {
    "mongoose:Schema": infers([UNKNOWN, schema], schema),
    // `T` and `U` are the document's and the model's declared types.
    "mongoose:model": genericIn([T, U, K, V], [UNKNOWN, schema], union([K, U, modelOf(union([V, T]))])),
  },
};

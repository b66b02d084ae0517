import { tuple } from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { type Framework, from, promiseOf, SELF, shape } from "./framework.ts";

export const sequelize: Framework = {
  types: {
    [from("sequelize sequelize-typescript @sequelize/core", "Model")]: {
      members: {
        "findOne findByPk create save reload update": gives(promiseOf(SELF)),
        "findAll bulkCreate": gives(promiseOf(arrayOf(SELF))),
        "findOrCreate findOrBuild findCreateFind upsert": gives(promiseOf(tuple([SELF]))),
        findAndCountAll: gives(promiseOf(shape({ rows: arrayOf(SELF) }))),
        "build scope unscoped schema": gives(SELF),
      },
    },
  },
};

import { builtIn, PROTOCOL, tuple, UNKNOWN } from "@vital/model";
import { gives, T } from "../../facts/built-ins.ts";

import { type Framework, from } from "./framework.ts";
import { addRelations, type RelationSyntax, ROW, SELF } from "./models.ts";

const RELATIONS: RelationSyntax = {
  library: "peewee",
  toOne: ["ForeignKeyField", "DeferredForeignKey"],
  toMany: ["ManyToManyField"],
  target: "model",
  accessor: "backref",
  defaultAccessor: "_set",
  many: (row) => builtIn("peewee:ModelSelect", row),
};

export const peewee: Framework = {
  types: {
    [`${from("peewee", "Model")} playhouse:Model`]: {
      members: {
        [ROW]: SELF,
        "get get_or_none get_by_id create": gives(SELF),
        get_or_create: gives(tuple([SELF, UNKNOWN])),
        "select filter": gives(RELATIONS.many(SELF)),
      },
    },
    "peewee:ModelSelect": {
      typeParameters: [T],
      members: {
        [`${ROW} ${PROTOCOL.element} ${PROTOCOL.item}`]: T,
        "get get_or_none first": gives(T),
        "where filter order_by limit offset paginate join switch distinct group_by having iterator execute prefetch":
          gives(SELF),
      },
    },
  },
  visitClass: (site) => addRelations(RELATIONS, site),
};

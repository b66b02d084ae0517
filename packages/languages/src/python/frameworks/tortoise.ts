import { builtIn, type Expression, PROTOCOL, tuple, UNKNOWN } from "@vital/model";
import { gives, T } from "../../facts/built-ins.ts";
import { type Framework, from } from "./framework.ts";
import { addRelations, type RelationSyntax, ROW, SELF } from "./models.ts";

const RELATIONS: RelationSyntax = {
  library: "tortoise",
  toOne: ["ForeignKeyField", "OneToOneField"],
  toMany: ["ManyToManyField"],
  target: "model_name",
  accessor: "related_name",
  defaultAccessor: "s",
  many: (row) => builtIn("tortoise:QuerySet", row),
};

/** What both a model and its querysets have. */
const queries = (row: Expression): Record<string, Expression> => ({
  [ROW]: row,
  "get get_or_none first last create": gives(row),
  "all filter exclude annotate select_for_update": gives(RELATIONS.many(row)),
});

export const tortoise: Framework = {
  types: {
    "tortoise:Model": {
      members: { ...queries(SELF), "get_or_create update_or_create": gives(tuple([SELF, UNKNOWN])) },
    },
    [from("tortoise", "QuerySet ReverseRelation ManyToManyRelation")]: {
      typeParameters: [T],
      members: {
        ...queries(T),
        [PROTOCOL.element]: T,
        [PROTOCOL.awaited]: builtIn("list", T),
        "order_by limit offset distinct only select_related prefetch_related using_db": gives(SELF),
      },
    },
  },
  visitClass: (site) => addRelations(RELATIONS, site),
};

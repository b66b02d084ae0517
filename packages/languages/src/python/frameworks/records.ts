// Classes whose constructor is made from their fields: dataclasses, named tuples, attrs, pydantic and msgspec.
import { builtIn, PROTOCOL } from "@vital/model";
import { gives, T, takes } from "../../facts/built-ins.ts";
import { argumentFor, argumentsOf, keysOf, keywordsOf } from "../arguments.ts";
import { addKeyword, writeFields } from "../fields.ts";
import { originOf } from "../origins.ts";
import { type ClassSite, type Framework, from, makesInstance, passesOn } from "./framework.ts";
import { SELF } from "./models.ts";

const ATTRS_FIELD = /^attrs?\.(ib|attrib|field)$/;
const COPIES = /^(dataclasses|copy|attrs?|msgspec\.structs)\.(replace|evolve)$/;

export const records: Framework = {
  types: {
    [`${from("pydantic", "BaseModel BaseSettings GenericModel")} pydantic_settings:BaseSettings sqlmodel:SQLModel ninja:Schema`]:
      {
        members: {
          "model_validate model_validate_json model_validate_strings model_construct model_copy parse_obj parse_raw parse_file from_orm construct copy sqlmodel_update":
            gives(SELF),
        },
      },
    "pydantic:TypeAdapter": {
      typeParameters: [T],
      members: { [PROTOCOL.construct]: takes([gives(T)]), "validate_python validate_json": gives(T) },
    },
    "pydantic:RootModel": { typeParameters: [T], extends: [builtIn("pydantic:BaseModel")], members: { root: T } },
  },
  values: {
    "dataclasses:replace copy:replace attr:evolve attrs:evolve msgspec:replace": passesOn,
    [`${from("pydantic", "parse_obj_as parse_raw_as")} dacite:from_dict`]: makesInstance,
  },
  results: { _replace: ({ owner, scope, lower }) => lower(owner, scope) },
  uses: {
    "replace evolve"({ node, scope, lower }): void {
      if (!COPIES.test(originOf(node.first, scope))) return;
      writeFields(keywordsOf(node), () => lower(argumentsOf(node)[0], scope), scope);
    },
    "_replace model_construct construct": ({ node, owner, scope, lower }) =>
      writeFields(keywordsOf(node), () => lower(owner, scope), scope),
    "model_copy copy": ({ node, owner, scope, lower }) =>
      writeFields(keysOf(argumentFor(node, "update")), () => lower(owner, scope), scope),
  },
  visitClass(site): void {
    const declared = site.fields.filter(({ annotation, maker, value }) =>
      annotation
        ? !annotation.text.includes("ClassVar")
        : maker && ATTRS_FIELD.test(originOf(value?.first, site.scope)),
    );
    if (declared.length > 0 && !hasOwnKeywords(site)) for (const field of declared) addKeyword(field);
  },
};

/** Whether it has a constructor that passes no keywords on. */
function hasOwnKeywords({ node }: ClassSite): boolean {
  const written = node.field("body")?.children.find((part) => part.field("name")?.text === "__init__");
  return written !== undefined && !written.field("parameters")?.last?.text.startsWith("**");
}

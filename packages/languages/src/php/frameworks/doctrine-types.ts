import { builtIn, type Expression } from "@vital/model";
import { gives, T } from "../../facts/built-ins.ts";
import { arrayOf, type BuiltInTypes } from "../built-ins.ts";
import { named, within } from "./keys.ts";

export const repositoryOf = (entity: Expression): Expression => builtIn("doctrine\\orm\\entityrepository", entity);

const NAMES = [
  within("Doctrine\\ORM", "EntityRepository"),
  within("Doctrine\\Persistence", "ObjectRepository"),
  within("Doctrine\\Bundle\\DoctrineBundle\\Repository", "ServiceEntityRepository"),
  within("Doctrine\\ODM\\MongoDB\\Repository", "DocumentRepository"),
];

export const DOCTRINE_TYPES: BuiltInTypes = {
  [NAMES.join(" ")]: {
    typeParameters: [T],
    members: { [named("find findOneBy")]: gives(T), [named("findAll findBy matching")]: gives(arrayOf(T)) },
  },
};

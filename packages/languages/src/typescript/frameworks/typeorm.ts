import { builtIn, type Expression, tuple, UNKNOWN, union } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { byClass, type Framework, from, promiseOf, SELF } from "./framework.ts";

const repositoryOf = (entity: Expression): Expression => builtIn("typeorm:Repository", entity);
const builderOf = (entity: Expression): Expression => builtIn("typeorm:SelectQueryBuilder", entity);
const manager = builtIn("typeorm:EntityManager");

/** What finds entities. `as` makes a method of its result. */
const finders = (entity: Expression, as: (result: Expression) => Expression): Record<string, Expression> => ({
  "findOne findOneBy findOneOrFail findOneByOrFail findOneById preload": as(promiseOf(entity)),
  "find findBy findByIds": as(promiseOf(arrayOf(entity))),
  "findAndCount findAndCountBy": as(promiseOf(tuple([arrayOf(entity)]))),
  "create merge": as(entity),
  createQueryBuilder: as(builderOf(entity)),
  getRepository: as(repositoryOf(entity)),
});

export const typeorm: Framework = {
  types: {
    [from("typeorm", "Repository TreeRepository MongoRepository")]: {
      typeParameters: [T],
      members: {
        ...finders(T, gives),
        "save remove softRemove recover": generic([U], promiseOf(union([T, U]))),
        extend: generic([U], union([U, SELF])),
        manager,
      },
    },
    [from("typeorm", "EntityManager DataSource Connection")]: {
      members: {
        ...finders(U, byClass),
        "getTreeRepository getMongoRepository": byClass(repositoryOf(U)),
        getCustomRepository: byClass(),
        withRepository: generic([U], U),
        transaction: generic([takes([manager], U), takes([manager], U)], U),
        initialize: gives(promiseOf(SELF)),
        createQueryRunner: gives(SELF),
        manager,
      },
    },
    "typeorm:BaseEntity": { members: { ...finders(SELF, gives), "save remove softRemove": gives(promiseOf(SELF)) } },
    "typeorm:SelectQueryBuilder": {
      typeParameters: [T],
      members: {
        "getOne getOneOrFail": gives(promiseOf(T)),
        getMany: gives(promiseOf(arrayOf(T))),
        getManyAndCount: gives(promiseOf(tuple([arrayOf(T), UNKNOWN]))),
        ["select addSelect where andWhere orWhere whereInIds innerJoin leftJoin innerJoinAndSelect leftJoinAndSelect " +
          "orderBy addOrderBy groupBy addGroupBy having limit offset skip take distinct cache clone withDeleted " +
          "setParameter setParameters setLock"]: gives(SELF),
      },
    },
  },
  values: {
    "typeorm:getRepository": byClass(repositoryOf(U)),
    "typeorm:getCustomRepository": byClass(),
    [from("typeorm", "getManager getConnection")]: gives(manager),
  },
};

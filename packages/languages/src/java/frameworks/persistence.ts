// JPA, Hibernate, Panache, MyBatis-Plus and Spring's JDBC.
import { builtIn, declared, type Expression, union } from "@vital/model";
import { gathers, generic, gives, K, methods, T, takes, U, V } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, listOf, OTHER_BASES, optionalOf, SELF, streamOf } from "./types.ts";

const queryOf = (type: Expression): Expression => builtIn("TypedQuery", type);
const byMapper = (returns: Expression): Expression =>
  gathers(union([builtIn("Class", U), builtIn("RowMapper", U), takes([], U)]), returns);

const finders = (entity: Expression): Record<string, Expression> => ({
  "findById()": gives(entity),
  "findByIdOptional()": gives(optionalOf(entity)),
  [methods("find findAll")]: gives(builtIn("PanacheQuery", entity)),
  [methods("list listAll")]: gives(listOf(entity)),
  [methods("stream streamAll")]: gives(streamOf(entity)),
});

export const persistence: Library = {
  types: {
    EntityManager: {
      extends: [OTHER_BASES],
      members: { [methods("find getReference")]: byClass(), "merge()": generic([U], U) },
    },
    "TypedQuery SelectionQuery NativeQuery": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [methods(
          "setParameter setParameterList setMaxResults setFirstResult setHint setLockMode setFlushMode setCacheable",
        )]: gives(SELF),
        [methods("getSingleResult getSingleResultOrNull uniqueResult")]: gives(T),
        "uniqueResultOptional()": gives(optionalOf(T)),
        [methods("getResultList list")]: gives(listOf(T)),
        [methods("getResultStream stream")]: gives(streamOf(T)),
      },
    },
    CriteriaQuery: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { [methods("select where orderBy groupBy having distinct")]: gives(SELF) },
    },
    RowMapper: { typeParameters: [T], extends: [OTHER_BASES], members: { "mapRow()": gives(T) } },
    "JdbcTemplate JdbcOperations NamedParameterJdbcTemplate NamedParameterJdbcOperations": {
      extends: [OTHER_BASES],
      members: { "queryForObject()": byMapper(U), [methods("query queryForList")]: byMapper(listOf(U)) },
    },
    "PanacheEntity PanacheEntityBase PanacheMongoEntity PanacheMongoEntityBase": {
      extends: [OTHER_BASES],
      members: finders(SELF),
    },
    "PanacheRepository PanacheRepositoryBase PanacheMongoRepository PanacheMongoRepositoryBase PanacheCompanion": {
      typeParameters: [T, K],
      extends: [OTHER_BASES],
      members: finders(T),
    },
    PanacheQuery: {
      typeParameters: [T],
      members: {
        [methods("page nextPage previousPage firstPage lastPage range withLock withHint filter")]: gives(SELF),
        [methods("firstResult singleResult")]: gives(T),
        [methods("firstResultOptional singleResultOptional")]: gives(optionalOf(T)),
        "list()": gives(listOf(T)),
        "stream()": gives(streamOf(T)),
        "project()": byClass(builtIn("PanacheQuery", U)),
      },
    },
    BaseMapper: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [methods("selectById selectOne")]: gives(T),
        [methods("selectList selectBatchIds selectByIds selectByMap")]: gives(listOf(T)),
        "selectPage()": gives(builtIn("Page", T)),
      },
    },
    IService: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [methods("getById getOne")]: gives(T),
        [methods("getOptById getOneOpt")]: gives(optionalOf(T)),
        [methods("list listByIds listByMap")]: gives(listOf(T)),
        "page()": gives(builtIn("Page", T)),
      },
    },
    ServiceImpl: {
      typeParameters: [V, T],
      extends: [builtIn("IService", T)],
      members: { ".baseMapper": V, "getBaseMapper()": gives(V) },
    },
  },
  values: { IPage: declared("Page") },
  ofAnyReceiver: {
    "createQuery createNamedQuery createNativeQuery createSelectionQuery": gathers(
      union([builtIn("Class", U), builtIn("CriteriaQuery", U), queryOf(U)]),
      queryOf(U),
    ),
  },
};

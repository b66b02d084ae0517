import { builtIn, type Expression, overloads, UNKNOWN } from "@vital/model";
import { generic, gives, K, methods, T, takes, U } from "../../facts/built-ins.ts";
import { exactly, type Library, type Types } from "../../facts/libraries.ts";
import { byClass, fluxOf, listOf, monoOf, OTHER_BASES, optionalOf, SELF, streamOf } from "./types.ts";

const PAGEABLE = builtIn("Pageable");
const pageOf = (type: Expression): Expression => builtIn("Page", type);

const repository = (members: Record<string, Expression>): Types[string] => ({
  typeParameters: [T, K],
  extends: [OTHER_BASES],
  members,
});

const SAVES = methods("save saveAndFlush insert");
const GIVES_MANY = methods("findAllById saveAll saveAllAndFlush");

export const springData: Library = {
  types: {
    "CrudRepository ListCrudRepository PagingAndSortingRepository ListPagingAndSortingRepository JpaRepository JpaSpecificationExecutor QuerydslPredicateExecutor QueryByExampleExecutor MongoRepository ElasticsearchRepository CassandraRepository Neo4jRepository CouchbaseRepository KeyValueRepository":
      repository({
        [`${SAVES} ${methods("getById getOne getReferenceById findByIdOrNull")}`]: gives(T),
        [methods("findById findOne")]: gives(optionalOf(T)),
        [GIVES_MANY]: gives(listOf(T)),
        "findAll()": overloads([
          exactly([], listOf(T)),
          ...["Sort", "Specification", "Example"].map((name) => exactly([builtIn(name)], listOf(T))),
          exactly([UNKNOWN, builtIn("Sort")], listOf(T)),
          ...[PAGEABLE, builtIn("PageRequest")].flatMap((page) => [
            exactly([page], pageOf(T)),
            exactly([UNKNOWN, page], pageOf(T)),
          ]),
        ]),
      }),
    "ReactiveCrudRepository ReactiveSortingRepository R2dbcRepository ReactiveMongoRepository ReactiveCassandraRepository ReactiveElasticsearchRepository ReactiveNeo4jRepository":
      repository({
        [`${SAVES} ${methods("findById findOne")}`]: gives(monoOf(T)),
        [`${GIVES_MANY} findAll()`]: gives(fluxOf(T)),
      }),
    "CoroutineCrudRepository CoroutineSortingRepository": repository({
      [`${SAVES} findById()`]: gives(T),
      [`${GIVES_MANY} findAll()`]: gives(builtIn("Flow", T)),
    }),
    "Page Slice PageImpl SliceImpl Window Streamable": {
      typeParameters: [T],
      extends: [builtIn("Iterable", T), OTHER_BASES],
      members: {
        // MyBatis-Plus has a `Page` too.
        [methods("getContent toList getRecords")]: gives(listOf(T)),
        [methods("stream get")]: gives(streamOf(T)),
        "filter()": takes([takes([T])], SELF),
        [methods("map convert")]: generic([takes([T], U)], pageOf(U)),
      },
    },
    "MongoTemplate MongoOperations": { extends: [OTHER_BASES], members: template((type) => type, listOf) },
    "ReactiveMongoTemplate ReactiveMongoOperations R2dbcEntityTemplate": {
      extends: [OTHER_BASES],
      members: template(monoOf, fluxOf),
    },
  },
};

function template(one: typeof listOf, many: typeof listOf): Record<string, Expression> {
  return {
    [methods("findById findOne findAndModify findAndRemove selectOne")]: byClass(one(U)),
    [methods("find findAll select")]: byClass(many(U)),
    [methods("save insert")]: generic([U], one(U)),
  };
}

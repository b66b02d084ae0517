import { builtIn, type Expression, UNKNOWN, union } from "@vital/model";
import { gathers, generic, gives, iterableOf, K, methods, T, takes, U, V } from "../../facts/built-ins.ts";
import { exactly, type Library } from "../../facts/libraries.ts";
import { operators } from "./linq.ts";
import { arrayOf, byType, listOf, OTHER_BASES, SELF, sequenceOf, taskOf } from "./types.ts";

/** A navigation leads to an entity, or to a collection of them. */
const navigation = (from: Expression): Expression => takes([from], union([iterableOf(U), U]));
const entryOf = (type: Expression): Expression => builtIn("EntityEntry", type);
const builderOf = (type: Expression): Expression => builtIn("EntityTypeBuilder", type);
const OF_ITEM = takes([T]);

/** What it adds to every query. */
const QUERY_OPERATORS: Record<string, Expression> = {
  [methods(
    "AsNoTracking AsNoTrackingWithIdentityResolution AsTracking AsSplitQuery AsSingleQuery IgnoreQueryFilters IgnoreAutoIncludes TagWith",
  )]: gives(sequenceOf(T)),
  "Include()": generic([navigation(T)], builtIn("IIncludableQueryable", T, U)),
  [methods("FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync LastAsync LastOrDefaultAsync")]: takes(
    [OF_ITEM],
    taskOf(T),
  ),
  [methods("AnyAsync AllAsync CountAsync LongCountAsync SumAsync MinAsync MaxAsync AverageAsync ForEachAsync")]: takes([
    OF_ITEM,
  ]),
  [methods("ToListAsync ToHashSetAsync")]: gives(taskOf(listOf(T))),
  "ToArrayAsync()": gives(taskOf(arrayOf(T))),
  "ToDictionaryAsync()": exactly([takes([T], K), takes([T], V)], taskOf(builtIn("Dictionary", K, V)), [K, V]),
  [methods("ExecuteUpdate ExecuteUpdateAsync")]: takes([takes([builtIn("SetPropertyCalls", T)])]),
};

export const entityFramework: Library = {
  types: {
    "DbSet IDbSet": {
      typeParameters: [T],
      extends: [sequenceOf(T), OTHER_BASES],
      members: {
        "Find()": gives(T),
        "FindAsync()": gives(taskOf(T)),
        [methods("Add Attach Update Remove Entry")]: takes([T], entryOf(T)),
        "AddAsync()": takes([T], taskOf(entryOf(T))),
        [methods("FromSql FromSqlRaw FromSqlInterpolated")]: gives(sequenceOf(T)),
        ".Local": listOf(T),
      },
    },
    IIncludableQueryable: {
      typeParameters: [T, V],
      extends: [sequenceOf(T)],
      members: { "ThenInclude()": generic([navigation(V)], builtIn("IIncludableQueryable", T, U)) },
    },
    EntityEntry: {
      typeParameters: [T],
      members: { ".Entity": T, [methods("Property Reference Collection")]: takes([OF_ITEM]) },
    },
    "SetPropertyCalls UpdateSettersBuilder": {
      typeParameters: [T],
      members: { "SetProperty()": gathers(OF_ITEM, SELF) },
    },
    IDbContextFactory: {
      typeParameters: [T],
      members: { "CreateDbContext()": gives(T), "CreateDbContextAsync()": gives(taskOf(T)) },
    },
    EntityTypeBuilder: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [methods("Property HasKey HasAlternateKey HasIndex Ignore Navigation HasQueryFilter OwnsOne OwnsMany")]: takes([
          OF_ITEM,
        ]),
        [methods("HasOne HasMany")]: generic([navigation(T)], builtIn("<Relation>", U)),
      },
    },
    "<Relation>": { typeParameters: [T], members: { [methods("WithOne WithMany")]: takes([OF_ITEM], UNKNOWN) } },
  },
  values: operators(QUERY_OPERATORS),
  ofAnyReceiver: {
    "Set`1": byType(builtIn("DbSet", U)),
    "Find`1": byType(),
    "FindAsync`1": byType(taskOf(U)),
    "SqlQuery`1 SqlQueryRaw`1": byType(sequenceOf(U)),
    "Entries`1": byType(sequenceOf(entryOf(U))),
    Entry: generic([U], entryOf(U)),
    "Entity`1": generic([takes([builderOf(U)])], builderOf(U)),
  },
};

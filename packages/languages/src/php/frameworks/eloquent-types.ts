// Laravel's models, builders, relations and factories.
import { builtIn, type Expression, PROTOCOL, UNKNOWN, UNSEEN, union } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { type BuiltInTypes, UNDECLARED } from "../built-ins.ts";
import { collectionOf } from "./collection-types.ts";
import { named, SELF, within } from "./keys.ts";

const ELOQUENT = "illuminate\\database\\eloquent";
const RELATIONS = `${ELOQUENT}\\relations`;

export const FACTORY = `${ELOQUENT}\\factories\\factory`;
export const AUTHENTICATABLE = "illuminate\\foundation\\auth\\user";

/** What a relation gives when it is read as a property. */
export const LOADED = "<loaded>";

/** For what takes an array of attributes: the model that gets them. */
export const ASSIGNED = "<assigned>";

/** For a class with a static `dispatch`: an instance of it. */
export const DISPATCHED = "<dispatched>";

export const builderOf = (model: Expression): Expression => builtIn(`${ELOQUENT}\\builder`, model);

export const factoryOf = (model: Expression): Expression => builtIn(FACTORY, model);

export const TO_ONE = "hasOne belongsTo morphOne hasOneThrough";
export const TO_MANY = "hasMany belongsToMany morphMany morphToMany morphedByMany hasManyThrough";

const QUERIES = `where orWhere whereNot orWhereNot tap with without withOnly withCount withSum withAvg withMin withMax
  withExists withWhereHas has orHas doesntHave select addSelect selectRaw selectSub from distinct join leftJoin rightJoin
  crossJoin joinSub leftJoinSub orderBy orderByDesc orderByRaw latest oldest inRandomOrder reorder groupBy groupByRaw
  having havingRaw limit take skip offset forPage union unionAll lockForUpdate sharedLock withTrashed onlyTrashed
  withoutTrashed withoutGlobalScope withoutGlobalScopes scopes withCasts`;

/** What a model and its builders have in common. */
const queriesOf = (builder: Expression, model: Expression): Record<string, Expression> => ({
  [named(QUERIES)]: takes([takes([builder])], builder),
  [named("when unless")]: takes([UNKNOWN, takes([builder]), takes([builder])], builder),
  [named(`find findOrFail findOrNew findOr first firstOrFail firstOr firstWhere firstOrNew firstOrCreate createOrFirst
    updateOrCreate sole create createQuietly forceCreate make newModelInstance getModel`)]: gives(model),
  [named("get all findMany cursor lazy lazyById paginate simplePaginate cursorPaginate hydrate createMany")]: gives(
    collectionOf(model),
  ),
  [named("chunk chunkById")]: takes([UNKNOWN, takes([collectionOf(model)])]),
  [named("each eachById")]: takes([takes([model])]),
  [ASSIGNED]: model,
});

const relation = (loaded: Expression): BuiltInTypes[string] => ({
  typeParameters: [T],
  extends: [builderOf(T)],
  members: { [LOADED]: loaded },
});

export const ELOQUENT_TYPES: BuiltInTypes = {
  [`${ELOQUENT}\\model ${AUTHENTICATABLE} ${within(RELATIONS, "Pivot MorphPivot")}`]: {
    members: {
      ...queriesOf(builderOf(SELF), SELF),
      [named("query newQuery newModelQuery newQueryWithoutScopes on")]: gives(builderOf(SELF)),
      [named("fresh refresh replicate fill forceFill load loadMissing loadCount newInstance setRelation makeHidden")]:
        gives(SELF),
      [named("creating created updating updated saving saved deleting deleted restoring restored retrieved")]: takes([
        takes([SELF]),
      ]),
      [UNDECLARED]: UNSEEN,
      [named("factory")]: gives(factoryOf(SELF)),
      [named(TO_ONE)]: generic([U], builtIn(`${RELATIONS}\\hasone`, U)),
      [named(TO_MANY)]: generic([U], builtIn(`${RELATIONS}\\hasmany`, U)),
    },
  },
  [`${ELOQUENT}\\builder illuminate\\contracts\\database\\eloquent\\builder ${RELATIONS}\\relation`]: {
    typeParameters: [T],
    members: {
      ...queriesOf(SELF, T),
      [named(`clone newQuery getQuery withPivot withTimestamps using as withDefault latestOfMany oldestOfMany ofMany
        orderByPivot chaperone`)]: gives(SELF),
      // Its other members are taken for its model's scopes, so these must hide the model's methods of their names.
      [named(`count exists doesntExist sum avg min max pluck value update delete forceDelete restore insert upsert increment
        decrement touch truncate toBase toSql save saveMany push attach detach sync toggle associate dissociate is isNot
        getRelation qualifyColumn getConnection`)]: gives(UNKNOWN),
      [PROTOCOL.rest]: T,
      [UNDECLARED]: UNSEEN,
    },
  },
  [within(RELATIONS, `${TO_ONE} MorphTo`)]: relation(T),
  [within(RELATIONS, TO_MANY)]: relation(collectionOf(T)),
  [FACTORY]: {
    typeParameters: [T],
    members: {
      [named("new times count state sequence for has hasAttached recycle trashed configure")]: gives(SELF),
      [named("afterCreating afterMaking")]: takes([takes([T])], SELF),
      [named("createOne createOneQuietly makeOne")]: gives(T),
      [named("createMany createManyQuietly")]: gives(collectionOf(T)),
      // Which it is depends on a count that was given earlier.
      [named("create createQuietly make")]: gives(union([T, collectionOf(T)])),
      [ASSIGNED]: T,
      [UNDECLARED]: UNSEEN,
    },
  },
  [within("Illuminate\\Foundation", "Bus\\Dispatchable Queue\\Queueable Events\\Dispatchable")]: {
    members: { [DISPATCHED]: SELF },
  },
};

// TanStack Query and SWR: the data is what the fetching function gives.
import { type Expression, PROTOCOL, union } from "@vital/model";
import { generic, gives, K, T, takes, U, V } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { eventually, type Framework, from, genericIn, identity, promiseOf, shape } from "./framework.ts";

const query = (names: string): string =>
  from("react-query @tanstack/react-query @tanstack/solid-query @tanstack/preact-query", names);

const fetcher = gives(eventually(U));
const options = shape({ queryFn: fetcher, select: takes([U], V), onSuccess: takes([U]) });
const withData = (data: Expression): Expression => shape({ data });
/** What `select` makes of the data hides what was fetched. */
const selected = shape({ [PROTOCOL.rest]: union([V, U]) });

export const queries: Framework = {
  types: {
    [query("UseQueryResult UseSuspenseQueryResult")]: { typeParameters: [T], members: { data: T } },
    [query("QueryClient")]: {
      members: {
        "fetchQuery ensureQueryData": generic([shape({ queryFn: fetcher })], promiseOf(U)),
        getQueryData: generic([], U),
      },
    },
  },
  values: {
    [query("useQuery useSuspenseQuery")]: genericIn([U, K, V], [options, fetcher], withData(selected)),
    [query("useInfiniteQuery useSuspenseInfiniteQuery")]: generic(
      [shape({ queryFn: fetcher }), fetcher],
      withData(shape({ pages: arrayOf(U) })),
    ),
    [query("queryOptions infiniteQueryOptions mutationOptions")]: identity,
    // `T` is the mutation's function itself, so that calling `mutate` calls it.
    [query("useMutation")]: genericIn(
      [U, K, V, T],
      [shape({ mutationFn: union([fetcher, T]), "onSuccess onSettled": takes([U]) })],
      shape({ data: U, "mutate mutateAsync": T }),
    ),
    [from("swr swr/immutable", "default")]: genericIn([U, K], [K, fetcher], withData(U)),
  },
};

// An API's endpoints have no receiver that leads to it, so its base URL is set for the constant that holds them.
import { type Framework, type Handle, type Rule, UNKNOWN } from "@vital/model";
import { methodOf } from "../../formulas/rules.ts";
import { optionIn, sent } from "./clients.ts";

const SHARED = "@rtk";

const makeApi: Rule = (call) => {
  const query = call.option("baseQuery");
  const path = (query?.handle ?? call.receiver?.handle)?.path ?? optionIn(query?.items()[0], "baseUrl")?.text ?? "";
  if (path) call.wire({ is: "base", client: call.owner.id, url: path });
  return { type: "Api", id: call.id, path };
};

const endpoint: Rule = (call) => {
  const request = call.option("query")?.result(call.find(UNKNOWN));
  const url = optionIn(request, "url") ?? request;
  if (url)
    call.request({
      method: methodOf(optionIn(request, "method")),
      path: url.text,
      clients: [call.owner.id.replace(/\.endpoints$/, ""), SHARED],
    });
  return sent(call);
};

export const rtkQuery: Framework = {
  libraries: ["@reduxjs/toolkit/query"],
  // A file that adds endpoints imports only the API.
  imports: /api(-?slice)?(\.[jt]s)?$/i,
  exports: {
    createApi: makeApi,
    fetchBaseQuery(call): Handle {
      const path = call.option("baseUrl")?.text ?? "";
      call.wire({ is: "base", client: SHARED, url: path });
      return { type: "", id: call.id, path };
    },
  },
  methods: { "injectEndpoints enhanceEndpoints": makeApi },
  namedLike: { EndpointBuilder: /^build(er)?$/ },
  types: { EndpointBuilder: { "query mutation infiniteQuery": endpoint } },
};

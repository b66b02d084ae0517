// What sends HTTP requests, in programs and in their tests.
import type { Framework, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { ignored, makes, methodOf, request, testClient, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";

/** A response has methods such as `get`, which must not be taken for its client's. */
const SENT: Handle = { type: "<sent>", id: "", path: "" };

const sent =
  (rule: Rule): Rule =>
  (call) => {
    rule(call);
    return SENT;
  };

const [byName, byMethod] = [sent(request({ url: 0 })), sent(request({ method: 0, url: 1 }))];

const clientRules: Rules = { [VERBS]: byName, request: byMethod };

const qualified = (owner: string, names: string): string => names.replace(/\w+/g, `${owner}.$&`);

export const clients: Framework = {
  libraries: ["reqwest", "reqwest_middleware", "awc", "ureq", "surf", "isahc", "attohttpc"],
  exports: {
    ...clientRules,
    "Client.new Client.default Client.builder ClientBuilder.new agent builder Agent.new Agent.new_with_defaults AgentBuilder.new":
      makes("Client"),
    "Request.new": (call) => (call.values().length === 2 ? byMethod(call) : undefined),
  },
  types: { "Client ClientWithMiddleware Agent": clientRules, [SENT.type]: { "*": ignored } },
};

/** Each call of a builder sends the request as it then stands, and the last one counts. */
const step =
  (change: (call: RuleCall) => Partial<Handle>, isOfTest: boolean): Rule =>
  (call) => {
    const type = isOfTest ? "TestRequest" : "<builder>";
    const earlier = call.receiver?.handle?.type === type ? call.receiver.handle : undefined;
    const built: Handle = { type, id: earlier?.id || call.id, path: "", method: "GET", ...earlier, ...change(call) };
    const { id, method, path } = built;
    // A test that calls a handler itself needs a request, and gives that any path.
    const isToOwnApp = isOfTest || (call.owner.isTest && path.startsWith("/")) || undefined;
    if (path && !(isToOwnApp && path === "/")) call.request({ id, method, path, isToOwnApp });
    return built;
  };

const withUri = (call: RuleCall): Partial<Handle> => ({ path: call.value(0)?.text ?? "" });

const builderRules = (isOfTest: boolean): Rules => ({
  uri: step(withUri, isOfTest),
  method: step((call) => ({ method: methodOf(call.value(0)) }), isOfTest),
  "*": ignored,
});

const withVerb = (call: RuleCall): Partial<Handle> => ({ ...withUri(call), method: verbIn(call.name) || "GET" });

export const builders: Framework = {
  libraries: ["http", "hyper", "axum", "gloo_net", "gloo", "reqwasm"],
  exports: { [qualified("Request", `${VERBS} builder`)]: step(withVerb, false) },
  types: { "<builder>": builderRules(false) },
};

export const testClients: Framework = {
  libraries: ["actix_web", "actix_test", "axum_test", "axum_test_helper", "rocket"],
  exports: {
    [qualified("TestRequest", `${VERBS} default with_uri`)]: step(withVerb, true),
    "TestServer.new TestServer.new_with_config TestServer.builder TestClient.new Client.tracked Client.untracked Client.debug actix_test.start":
      testClient("TestServer"),
  },
  types: {
    TestRequest: builderRules(true),
    "TestServer TestClient": {
      [VERBS]: sent(request({ url: 0, isToOwnApp: true })),
      "method req": sent(request({ method: 0, url: 1, isToOwnApp: true })),
    },
  },
};

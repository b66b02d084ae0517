// What sends HTTP requests, in programs and in their tests.
import type { Framework, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { ignored, makes, methodOf, request, send, testClient, verbIn } from "../../formulas/rules.ts";
import { handlerOf } from "./serving.ts";

/** The addresses of a test's server, if that runs the application and if it does not. */
const [OWN_SERVER, FAKE_SERVER] = ["http://testserver", "http://fake.example"];

/** A response has methods such as `Get`, which must not be taken for its client's. */
const RESPONSE: Handle = { type: "<response>", id: "", path: "" };

const answered =
  (rule: Rule): Rule =>
  (call) => {
    rule(call);
    return RESPONSE;
  };

function sendTo(call: RuleCall, method: string, path: string | undefined, isToOwnApp = false): void {
  if (path === undefined) return;
  const isHostless = path.startsWith("/") && call.owner.isTest;
  // A test that calls a handler itself needs a request, and gives that any path.
  if (isHostless && /^\/($|\?)/.test(path)) return;
  const isOwn = isToOwnApp || isHostless || path.startsWith(OWN_SERVER);
  send(call, call.receiver?.handle, { method, path, ...(isOwn && { isToOwnApp: true }) });
}

const sends = (url: number): Rule => answered((call) => sendTo(call, verbIn(call.name), call.value(url)?.text));

/** A request counts where it is built. Its URL follows its method. */
const builds = (method: number, isToOwnApp = false): Rule =>
  answered((call) => sendTo(call, methodOf(call.value(method)), call.value(method + 1)?.text, isToOwnApp));

const SHORTCUTS = "Get Head Post PostForm";

const silent: Rules = { "*": ignored };

export const httptest: Framework = {
  libraries: ["net/http/httptest"],
  exports: {
    NewRequest: builds(0, true),
    NewRequestWithContext: builds(1, true),
    "NewServer NewTLSServer NewUnstartedServer"(call): Handle {
      const handler = handlerOf(call.value(0));
      return { type: "<server>", id: "", path: handler && handler.id === call.owner.id ? FAKE_SERVER : OWN_SERVER };
    },
  },
  types: {
    "<server>": {
      ".": ({ name, receiver }) => (name === "URL" ? receiver?.handle?.path : undefined),
      Client: () => ({ type: "Client", id: "", path: "" }),
    },
  },
};

export const httpClient: Framework = {
  libraries: ["net/http", "github.com/hashicorp/go-retryablehttp", "github.com/hashicorp/go-cleanhttp"],
  exports: {
    [SHORTCUTS]: sends(0),
    NewRequest: builds(0),
    NewRequestWithContext: builds(1),
    Request: answered((call) => sendTo(call, methodOf(call.value("Method")), call.value("URL")?.text)),
    "NewClient DefaultClient DefaultPooledClient": makes("Client"),
  },
  types: {
    Client: { [SHORTCUTS]: sends(0), Do: () => RESPONSE },
    [RESPONSE.type]: { ...silent, ".": () => RESPONSE },
    Header: silent,
  },
};

export const tracedClient: Framework = {
  libraries: ["go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"],
  exports: { [SHORTCUTS]: sends(1), WithRouteTag: (call) => call.value(1), NewHandler: (call) => call.value(0) },
};

export const contextClient: Framework = {
  libraries: ["golang.org/x/net/context/ctxhttp"],
  exports: { [SHORTCUTS]: sends(2) },
};

const VERBS = "Get Post Put Patch Delete Head Options";

export const resty: Framework = {
  libraries: ["github.com/go-resty/resty", "resty.dev", "gopkg.in/resty.v1", "github.com/imroc/req"],
  exports: { "New NewWithClient C NewClient": makes("Client"), R: makes("Request") },
  types: {
    Client: {
      "SetBaseURL SetHostURL": (call) =>
        call.wire({ is: "base", client: call.self().id, url: call.value(0)?.text ?? "" }),
      "R NewRequest": (call) => ({ ...call.self(), type: "Request" }),
      [VERBS]: sends(0),
      ...silent,
    },
    Request: { [VERBS]: sends(0), "Execute Send": builds(0), ...silent },
  },
};

export const goSwagger: Framework = {
  libraries: ["github.com/go-openapi/runtime"],
  exports: { ClientOperation: request({ url: "PathPattern", method: "Method" }) },
};

export const httpexpect: Framework = {
  libraries: ["github.com/gavv/httpexpect", "gopkg.in/gavv/httpexpect.v2", "github.com/steinfletcher/apitest"],
  exports: { "Default New WithConfig": testClient("Expect") },
  types: { Expect: { [`${VERBS} ${VERBS.toUpperCase()}`]: sends(0), Request: builds(0) } },
};

/** These describe the requests that a test expects. */
export const stubs: Framework = {
  libraries: ["github.com/h2non/gock", "gopkg.in/h2non/gock.v1", "github.com/jarcoal/httpmock"],
  exports: { "New RegisterResponder": () => RESPONSE },
};

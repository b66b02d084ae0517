// Clients that send requests straight to the application under test, and what only looks like one.
import type { Framework, Handle, Rule, RuleCall } from "@vital/model";
import { at, ignored, makes, methodOf, type Place, send, verbIn } from "../../formulas/rules.ts";
import { isRelativePath, isRooted, VERBS } from "../../formulas/words.ts";
import { TEST_FILE } from "../frameworks/pytest.ts";
import { RESPONSE } from "./clients.ts";

const [TEST_CLIENT, NAMED_CLIENT, STAND_IN] = ["TestClient", "client", "stand-in"];

const makesClient = (call: RuleCall): Handle => ({
  type: TEST_CLIENT,
  id: call.id,
  path: call.value("base_url")?.text ?? "",
});

/** A value that is only named like a client may be any other, so what it is given must look like a path. */
const sends =
  (url: Place, method: Place): Rule =>
  (call) => {
    const [client, path] = [call.self(), at(call, url)];
    if (!path) return RESPONSE;
    const isPath = isRooted(path.text) || isRelativePath(path.text) || path.text.startsWith("{@");
    const isSure = client.type !== NAMED_CLIENT;
    if (!isSure && !isPath && !/url|path|endpoint|route/i.test(path.name)) return RESPONSE;
    const isToOwnApp = isSure || !path.text.includes("://") || undefined;
    const verb = verbIn(call.name) || methodOf(at(call, method));
    send(call, client, { method: verb, path: path.text, isToOwnApp });
    return RESPONSE;
  };

const byName = sends([0, "path", "url"], "method");

/** Nothing imports these types, so that a call of `get` is not worth a look in every file of a framework. */
export const testClientTypes: Framework = {
  types: {
    [`${TEST_CLIENT} ${NAMED_CLIENT} AsyncTestClient APIClient FlaskClient`]: {
      [`${VERBS} websocket_connect ws_connect`]: byName,
      [`${"post put patch delete".replace(/\w+/g, "$&_json")} ${VERBS.replace(/\w+/g, "simulate_$&")}`]: byName,
      // What is named like a client and is called makes one.
      "()": (call) => ({ ...makesClient(call), type: call.name === "test_client" ? TEST_CLIENT : NAMED_CLIENT }),
      "request generic stream simulate_request": sends([1, "path", "url"], [0, "method"]),
    },
    [`${STAND_IN} RequestFactory APIRequestFactory AsyncRequestFactory MockRouter RequestsMock`]: { "*": ignored },
  },
  methods: { test_client: makesClient },
};

export const testClients: Framework = {
  libraries: [
    "fastapi",
    "starlette",
    "django.test",
    "rest_framework",
    "werkzeug",
    "flask",
    "webtest",
    "django_webtest",
    "falcon",
    "litestar",
    "aiohttp",
    "async_asgi_testclient",
    "sanic_testing",
  ],
  exports: {
    "TestClient AsyncTestClient Client AsyncClient APIClient RequestsClient FlaskClient TestApp DjangoTestApp create_test_client SanicTestClient":
      makesClient,
    "RequestFactory APIRequestFactory AsyncRequestFactory": makes(STAND_IN),
  },
};

/** Test cases and plugins give these without a type. */
export const namedInTests: Framework = {
  paths: new RegExp(`${TEST_FILE.source}|conftest\\.py$`),
  namedLike: {
    [STAND_IN]: /^(rf|async_rf|rsps|httpretty|(\w+_)?factory)$/,
    [NAMED_CLIENT]: /^((?!redis|cache|s3|mock)\w+_)?client(_?\d|_(user|admin|auth)\w*)?$|^(test_?app|django_app)$/,
  },
  // As a rule, `open` would make a site of each file that is opened.
  otherwise(call): void {
    if (call.name === "open" && /^(Test|Flask)?client$/i.test(call.receiver?.handle?.type ?? "")) byName(call);
  },
};

export const standIns: Framework = {
  libraries: ["responses", "respx", "requests_mock", "aioresponses", "httpretty", "pook", "pytest_httpserver"],
  exports: { "Mocker mock RequestsMock MockRouter aioresponses HTTPServer": makes(STAND_IN) },
  namedLike: { [STAND_IN]: /^(m|rm|req|router|adapter|httpserver|pook)$/ },
};

/** What a mock is expected to be called with. */
export const expectedCalls: Framework = { isPure: true, libraries: ["unittest", "mock"], exports: { call: ignored } };

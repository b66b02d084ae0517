import { expect, test } from "vitest";
import { Access } from "../src/http/access.ts";

const allows = (host, headers) => {
  const access = new Access({ host, token: "a-token-for-this-test-only", allowedHosts: ["Vital.example:8443"] });
  try {
    access.checkHostAndOrigin(headers);
    return true;
  } catch {
    return false;
  }
};

test.each([
  ["127.0.0.1", { host: "[::1]:7410" }, true],
  ["127.0.0.1", { host: "192.0.2.7:7410" }, false],
  ["0.0.0.0", { host: "192.0.2.7:7410", origin: "http://192.0.2.7:7410" }, true],
  ["0.0.0.0", { host: "192.0.2.7:7410", origin: "http://192.0.2.8:7410" }, false],
  ["0.0.0.0", { host: "other.example" }, false],
  ["0.0.0.0", {}, false],
  ["127.0.0.1", { host: "127.0.0.1:7410", origin: "https://vital.example" }, true],
])("listening on %s, %j is allowed: %s", (host, headers, isAllowed) => {
  expect(allows(host, headers)).toBe(isAllowed);
});

test.each(["0.0.0.0", "::", "", "192.0.2.7", "localhost.example"])("%j needs a token", (host) => {
  expect(() => new Access({ host, token: undefined, allowedHosts: [] })).toThrow("needs a bearer token");
});

test("a short token is refused", () => {
  expect(() => new Access({ host: "127.0.0.1", token: "short", allowedHosts: [] })).toThrow("16 or more");
});

// Test clients, and the mocks that look like clients or routers.
import type { Framework, Handle, Rule, RuleCall } from "@vital/model";
import { ignored, makes } from "../../formulas/rules.ts";
import { isRooted, VERBS } from "../../formulas/words.ts";
import { clientOf, instance, sendByOptions, verbRules } from "./clients.ts";

const TYPE = "TestClient";

/** It is given an application, or else the URL of a server. */
function testClient(call: RuleCall): Handle {
  const target = call.value(0);
  return target?.kind === "text"
    ? { type: TYPE, id: call.id, path: target.text }
    : { type: TYPE, id: call.id, path: "", details: { isToOwnApp: "yes" } };
}

export const supertest: Framework = {
  libraries: ["supertest", "supertest-session", "chai", "chai-http"],
  exports: { "() request agent request.execute": testClient },
  types: { [`${TYPE} SuperTest SuperAgentTest TestAgent`]: verbRules(undefined, "del") },
};

const byOptions: Rule = (call) => sendByOptions(call, clientOf(call));

/** A front end may route the path itself, so a visit counts only if something serves it. */
const visit: Rule = (call) => {
  const url = call.value(0);
  if (url?.kind === "text" && isRooted(url.text))
    call.request({ method: "GET", path: url.text, isVisit: true, isTentative: true });
};

export const playwright: Framework = {
  libraries: ["@playwright/test", "playwright"],
  exports: { "request.newContext": instance("APIRequestContext") },
  namedLike: { APIRequestContext: /^request$/ },
  types: { APIRequestContext: { ...verbRules(), fetch: byOptions, newContext: instance("APIRequestContext") } },
};

/** Cypress, and the pages of Playwright, Puppeteer and k6. */
export const browsers: Framework = {
  isGlobal: true,
  exports: { "cy.request cy.api": byOptions, "cy.visit": visit },
  namedLike: { BrowserPage: /^page$|Page$/ },
  types: { BrowserPage: { goto: visit } },
};

export const mocks: Framework = {
  libraries: ["msw", "nock", "miragejs", "pretender", "fetch-mock", "axios-mock-adapter", "mockttp"],
  exports: { [`${VERBS} all`]: ignored, "() nock": makes("Mock") },
  namedLike: { Mock: /^(server|this)$/ },
  types: { Mock: { "*": ignored } },
};

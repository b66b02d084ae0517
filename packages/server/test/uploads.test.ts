import { expect, test } from "vitest";
import { Access } from "../src/http/access.ts";
import { createApp } from "../src/http/app.ts";

// To wait for the refusal itself would take half a minute.
test("a request has 30 seconds to arrive, and is looked at often", () => {
  const { server } = createApp(new Access({ host: "127.0.0.1", allowedHosts: [] }));
  expect(server).toMatchObject({ requestTimeout: 30_000, headersTimeout: 30_000, connectionsCheckingInterval: 500 });
});

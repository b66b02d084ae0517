import { STORE_FRONT } from "@vital/testing/store-front";
import { expect, test } from "vitest";
import { shell } from "./in-process.ts";

test("a host that the configuration gives to a repo is no longer outside, and an unknown repo is reported", async () => {
  const { succeed, write } = shell({
    "billing/server.js": STORE_FRONT["billing/server.js"],
    "web/pay.js": 'export const pay = () => fetch("https://pay.example.com/charges", { method: "POST" });\n',
  });
  const indexWith = (repo) => {
    write("vital.config.json", JSON.stringify({ repos: ["billing", "web"], services: { "pay.example.com": repo } }));
    return succeed(["index"]);
  };
  await indexWith(null);
  expect(await succeed(["endpoints"])).toMatch(/^Requests to outside hosts \(1\).*"services" in vital.config.json/ms);
  expect(await indexWith("biling")).toContain(
    '"services" in vital.config.json names repos that are not in the index: biling. Index them, or correct their names.',
  );
  expect(await indexWith("billing")).not.toContain("vital.config.json");
  expect(await succeed(["endpoints"])).toBe(
    "Endpoints with callers (1):\n  billing/server.js\n    POST /charges -> debit, line 7\n      <- web/pay.js#pay, line 1\n",
  );
});

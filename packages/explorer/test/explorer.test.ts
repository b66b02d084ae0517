// In real Chromium, against the built command. CHROMIUM names the browser, if it is not on PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { SHOP, serve } from "@vital/testing/clients";
import { terminal } from "@vital/testing/command";
import { services } from "@vital/testing/servers";
import { STORE_FRONT } from "@vital/testing/store-front";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";

const MARKUP = '</code></pre><img src=x onerror="document.title=1"><script>document.title=1</script>';
const space = terminal(
  {
    ...SHOP,
    "shop/CODEOWNERS": "tax.py @acme/money\n",
    "shop/<b>odd&.py": `def banner():\n    """A banner: ${MARKUP} \u202e"""\n    return 1\n`,
  },
  afterAll,
);
const soon = (read) => expect.poll(read, { timeout: 60_000 });
let browser;
let server;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("The explorer's tests need Chromium. Install it, or set CHROMIUM to its path.");
  return found;
}

beforeAll(async () => {
  space.commit("shop", "Open the shop (#7)");
  space.git("shop", "tag", "v1");
  space.git("shop", "remote", "add", "origin", "https://github.com/team/shop");
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  [browser, server] = await Promise.all([
    chromium.launch({ executablePath: findChromium(), args }),
    serve(space, ["shop"]),
  ]);
  return () => browser.close();
});

/** Fails the test on any error in the page, and on any request to another server. */
async function open(link, { url = server.url, ...settings } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...settings });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => line.type() === "error" && !line.text().includes("status of") && faults.push(line.text()),
  );
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${url}/${link}`);
  return page;
}

async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test("a question, asked by keyboard, gives the context with its reasons beside the fragments, at a URL of its own", async () => {
  const page = await open("");
  await page.keyboard.type("the price with tax");
  await page.keyboard.press("Enter");
  const [graph, fragments] = ["Vital", "Fragments"].map((name) => page.getByRole("region", { name }));
  await fragments.getByText("shown before").first().waitFor();

  const context = await space.vital.context({ query: "the price with tax" });
  expect(await graph.locator(".summary .facts").innerText()).toContain(
    `${context.tokens.toLocaleString("en-US")} of 4,096 tokens`,
  );
  expect(await graph.locator(".bar button").count()).toBe(context.items.length);
  const numbered = await graph.locator(".line").evaluateAll((lines) => lines.map((line) => Number(line.dataset.line)));
  const claimed = context.items.flatMap(({ lines }) =>
    lines.flatMap(([a, b]) => Array.from({ length: b - a + 1 }, (_, n) => a + n)),
  );
  expect(numbered.sort()).toEqual(claimed.sort());
  const best = await graph.locator("article").first().innerText();
  expect(best).toMatch(/^total\b.*Why.*matches price, tax.*Merged.*body 6–8.*doc 7.*def total/s);
  await expectAccessible(page);

  await page.reload();
  await graph.waitFor();
  expect(await page.getByLabel("Question").inputValue()).toBe("the price with tax");
  for (const key of ["j", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("region", { name: "Source" }).getByRole("heading", { name: "total" }).waitFor();
  await page.goBack();
  await graph.waitFor();
});

test("code is highlighted once its grammar has loaded", async () => {
  const other = terminal({ "till/src/lib.rs": "pub fn ring() {}\n" });
  const { url } = await serve(other, ["till"]);
  const page = await open("#/object?target=ring", { url });
  expect(await page.locator(".hljs-keyword").first().innerText()).toBe("pub");
});

test("a route opens its handler, whose requests name their endpoints and lead into the next service", async () => {
  const other = terminal(STORE_FRONT);
  const { url } = await serve(other, other.repos);
  const page = await open(`#/object?target=${encodeURIComponent("POST /api/orders")}`, { url });
  const under = (title) => page.locator(`.relations h3:text-is("${title}") + ul li`);
  await under("Requests").waitFor();
  expect(await under("Requested by").allInnerTexts()).toEqual([
    "checkout POST /api/orders",
    "testPlacing POST /api/orders",
  ]);
  expect(await under("Requests").innerText()).toBe("debit POST /charges");
  await expectAccessible(page);
  await under("Requests").getByRole("link").click();
  await page.getByRole("region", { name: "Source" }).getByRole("heading", { name: "debit" }).waitFor();
});

test("an object shows its highlighted source, and a click in its graph opens a neighbour", async () => {
  const page = await open("#/object?target=shop/cart.py%23Cart.checkout", { colorScheme: "dark" });
  expect(await page.locator(".hljs-keyword").first().innerText()).toBe("def");
  await page.locator(".stage canvas").first().waitFor();
  await expectAccessible(page);
  // It calls one function, which is drawn level with it, on its right.
  const { x, y, width, height } = await page.locator(".stage").boundingBox();
  await soon(async () => {
    await page.mouse.click(x + width * 0.65, y + height / 2);
    return decodeURIComponent(page.url());
  }).toContain("target=shop/tax.py#total");

  await page.getByText("30 of 45 neighbours").waitFor();
  await page.getByRole("button", { name: "Show more" }).click();
  await page.getByRole("link", { name: "tax_report_9", exact: true }).click();
  await page.getByRole("heading", { name: "tax_report_9" }).waitFor();
});

test("a graph that is due to be drawn as it leaves the page raises no error", async () => {
  const page = await open("#/object?target=shop/cart.py%23Cart.checkout");
  await page.locator(".stage canvas").first().waitFor();
  await page.locator(".stage").evaluate(async (stage) => {
    dispatchEvent(new Event("resize"));
    stage.remove();
    await new Promise(requestAnimationFrame);
  });
  await page.keyboard.press("4");
  await page
    .getByRole("row", { name: /^shop / })
    .first()
    .waitFor();
});

test("a pasted trace is answered frame by frame, and leads to the line", async () => {
  const page = await open("#/provenance");
  const frame = (file, line, name) => `  File "/srv/${file}", line ${line}, in ${name}\n`;
  await page
    .getByLabel("A snippet")
    .fill(
      `Traceback (most recent call last):\n${frame("other/main.py", 1, "main")}${frame("shop/tax.py", 8, "total")}TypeError: no`,
    );
  await page.getByLabel("history").check();
  await page.getByRole("button", { name: "Trace" }).click();
  await page.getByText("Found 1 of 2 frames").waitFor();
  expect(await page.locator(".match dl").innerText()).toMatch(/^Line 8\s.*Test: Open the shop.*First tag\s+v1\b/s);
  const request = page.getByRole("link", { name: "pull request 7" }).first();
  expect(await request.getAttribute("href")).toBe("https://github.com/team/shop/pull/7");
  await expectAccessible(page);
  await page.getByRole("link", { name: "total" }).click();
  expect(await page.locator(".marked").innerText()).toContain("return net * (1 + rate())");
});

test("a match at a revision says what it is today, and leads there", async () => {
  const page = await open("#/provenance?text=total");
  await page.getByLabel("Revision").fill("v1");
  await page.getByRole("button", { name: "Trace" }).click();
  await page.getByRole("heading", { name: "total in v1" }).waitFor();
  expect(await page.locator(".match").innerText()).toContain("today: same");
  await expectAccessible(page);
  await page.getByRole("link", { name: "total" }).click();
  await page.getByText("The price with tax.").waitFor();
});

test("a match and an object's page name the owners", async () => {
  const page = await open("#/provenance?text=total");
  await page.locator(".match").getByText("owned by @acme/money").waitFor();
  await page.getByRole("link", { name: "total" }).click();
  await page.getByRole("region", { name: "Source" }).getByText("owned by @acme/money").waitFor();
});

test("source, names and questions stay text on every page", async () => {
  const page = await open("");
  const pasted = encodeURIComponent(`A banner: ${MARKUP}`);
  for (const [link, text] of [
    [`ask?q=${pasted}`, `${MARKUP} \\u202e`],
    ["object?target=banner", MARKUP],
    ["search?q=banner", "shop/<b>odd&.py"],
    [`provenance?text=${pasted}`, "shop/<b>odd&.py"],
    [`object?target=${encodeURIComponent("<b>nothing</b>")}`, '"<b>nothing</b>" is not in the index'],
  ]) {
    await page.goto(`${server.url}/#/${link}`);
    await soon(() => page.locator("main").innerText()).toContain(text);
    expect(await page.locator("main img, main script, .place b, .notice b").count()).toBe(0);
  }
});

test("repos and jobs follow the index, keys change the page, and dark mode is remembered", async () => {
  const page = await open("#/search?q=rate");
  await page.locator("article").first().waitFor();
  await page.keyboard.press("4");
  await page.getByRole("row", { name: /^shop .* 6 \d+ watched/ }).waitFor();
  space.write("shop/new.py", "def fresh():\n    return 1\n");
  await page.getByRole("row", { name: /^shop done 1 file parsed/ }).waitFor();
  if (services) {
    await page.getByRole("button", { name: "Refresh shop" }).click();
    await page.getByRole("row", { name: "shop waiting in the queue" }).waitFor();
  }
  await expectAccessible(page);

  const background = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
  const light = await background();
  await page.getByRole("button", { name: "Dark mode" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Light mode" }).waitFor();
  expect(await background()).not.toBe(light);
});

test("a server with a token asks for it once, and the page fits a phone", async () => {
  const token = "a-token-for-this-test-only";
  const { url } = await serve(space, ["--no-watch"], { VITAL_TOKEN: token });
  const page = await open("#/ask?q=tax+rate", { url, viewport: { width: 375, height: 700 } });
  await page.getByLabel("needs its token").fill(token);
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: "Fragments" }).waitFor();
  expect(page.url()).not.toContain(token);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(375);
});

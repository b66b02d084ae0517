// Components through the whole product: their lines, their secrets, and an index that is kept up to date.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { openVital } from "@vital/engine";
import { redacted } from "@vital/languages/profiles";
import { keyOf } from "@vital/model";
import { dedent, edgesOf, indexed, indexedOnce, rowsOf, storeOf } from "@vital/testing/workspace";
import { describe, expect, test } from "vitest";

const CART = dedent(`
  <template>
    <section class="basket">
      <h2>Your basket is waiting for checkout</h2>
      <button :disabled="isEmpty" @click="submitOrder">Pay now</button>
    </section>
  </template>

  <script setup lang="ts">
  import { charge } from "./payments";

  function submitOrder() {
    return charge(250, "pence");
  }
  </script>

  <style>
  .basket { margin-inline: auto; }
  </style>`);

const FILES = {
  "shop/src/payments.ts": "export function charge() {}\n",
  "shop/src/Cart.vue": CART,
  "shop/src/Till.svelte":
    '<script>\n  import Cart from "./Cart.vue";\n  function ring() {}\n</script>\n<Cart on:paid={ring} />\n',
};

describe("in an index of components", () => {
  const { vital } = indexedOnce(FILES);
  const found = async (text) => (await vital.provenance({ text })).matches.map(({ object }) => keyOf(object));

  test.each([
    ["Proxy.submitOrder", "http://localhost:5173/src/Cart.vue?t=1700000000:12:10", "submitOrder"],
    ["submitOrder", "/srv/shop/src/Cart.vue?vue&type=script&setup=true&lang.ts:12:10", "submitOrder"],
    [
      "VueComponent.submitOrder",
      "webpack-internal:///./node_modules/babel-loader/lib/index.js??ref--0!./node_modules/vue-loader/lib/index.js?!./src/Cart.vue?vue&type=script&lang=js&:40:7",
      "submitOrder",
    ],
    ["Proxy._sfc_render", "http://localhost:5173/src/Cart.vue:61:20", "Cart"],
    ["HTMLButtonElement.ring", "http://localhost:5173/src/Till.svelte:3:12", "ring"],
  ])("the frame of %s in %s is found", async (name, place, key) => {
    expect(await found(`TypeError: failed\n    at ${name} (${place})`)).toEqual([key]);
  });

  test("pasted markup and script lead to their objects", async () => {
    expect(await found('<button :disabled="isEmpty" @click="submitOrder">Pay now</button>')).toEqual(["Cart"]);
    expect(await found('return charge(250, "pence");')).toEqual(["submitOrder"]);
  });

  test("a template's text is searched, and a context leaves the styles out", async () => {
    const { hits } = await vital.search({ query: "waiting for checkout" });
    expect(keyOf(hits[0].object)).toBe("Cart");
    const { text } = await vital.context({ query: "who is waiting for checkout" });
    expect(text).toContain("Pay now");
    expect(text).not.toContain("margin-inline");
  });

  test("callers lead through a template to the components that render it", async () => {
    const { steps } = await vital.callers({ target: "charge", depth: 3 });
    expect(steps.map(({ object, lines }) => `${keyOf(object)} ${lines}`)).toEqual([
      "submitOrder 12",
      "Cart 4",
      "Till 5",
    ]);
  });
});

test.each([
  ["a.vue", '<script setup>\nconst password = "hush";\n</script>'],
  ["a.vue", `<template><x-y api-key="hush" :password="password" v-model:token='form.secret' /></template>`],
  ["a.vue", `<template><x-y :auth="{ password: 'hush' }">It's {{ password }}</x-y></template>`],
  ["a.vue", '<template>\n<!-- password: "hush" -->\n</template>'],
  ["a.vue", '<template><input name="password" value="hush" /></template>'],
  ["a.svelte", '<Login password="hush" token="{token}" secret={secret} />'],
  ["a.component.html", '<x-y password="hush" [secret]="secret" token="{{ token }}" (password)="save()" />'],
])("%s loses its secrets and none of its code: %s", (path, text) => {
  expect(redacted(text, path)).toBe(text.replace("hush", "‹redacted›"));
});

test("a key in a template's text is redacted", () => {
  const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  expect(redacted(`<template><p>Use ${key}</p></template>`, "a.vue")).not.toContain(key);
});

test("Windows' line ends change nothing", async () => {
  const onWindows = Object.entries(FILES).map(([path, text]) => [
    path,
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
  ]);
  const [plain, windows] = [await indexed(FILES), await indexed(Object.fromEntries(onWindows))];
  expect(await rowsOf(windows.vital)).toEqual(await rowsOf(plain.vital));
});

test("a component that a store holds as text becomes source at the next index", async () => {
  const { vital, options, index } = await indexed(FILES);
  const rows = await rowsOf(vital);
  await storeOf(options).write(async (draft) => {
    const state = (await draft.fileStates("shop")).find(({ path }) => path.endsWith(".vue"));
    const [{ text }] = await draft.files([{ repo: "shop", path: state.path }]);
    const facts = { surface: "", surfaceHash: "", references: "", shared: [], objects: [], termCount: 0 };
    await draft.putFiles("shop", [{ ...state, ...facts, language: "text", text }]);
  });
  expect(await rowsOf(vital)).not.toEqual(rows);
  await index();
  expect(await rowsOf(vital)).toEqual(rows);
});

test("an update equals a rebuild, as what is used without an import comes and goes", async () => {
  const angular = (settings, body) =>
    `import { Component } from "@angular/core";\n@Component({ ${settings} }) export class ${body}`;
  const { root, vital, write, index } = await indexed({
    "a/pages/Home.vue": "<script setup>useCart();</script><template><ShopRow /><x-cell /></template>",
    "a/composables/cart.ts": "export function useCart() {}",
    "a/Cell.vue": "<template />",
    "a/ng/card.html": '<app-row (click)="save()" />',
    "a/ng/index.html": "<p>{{ save() }}</p>",
    "a/ng/index.ts": "export function save() {}",
  });
  const edits = [
    ["a/nuxt.config.ts", "export default {};"],
    ["a/components/shop/Row.vue", "<template />"],
    ["a/plugins/cell.ts", 'import Cell from "../Cell.vue"; app.component("x-cell", Cell);'],
    ["a/composables/cart.ts", "export function useBasket() {}"],
    ["a/nuxt.config.ts", 'export default { components: [{ path: "~/components", pathPrefix: false }] };'],
    ["a/plugins/cell.ts"],
    ["a/ng/card.component.ts", angular('templateUrl: "./card.html"', "Card { save() {} }")],
    ["a/ng/row.ts", angular('selector: "app-row"', "Row {}")],
    ["a/ng/card.component.ts", angular('templateUrl: "./card.html"', "Card {}")],
    ["a/ng/card.component.ts"],
  ];
  const callsIn = async () => (await edgesOf(vital)).filter((edge) => edge.includes(" calls "));
  const counts = [];
  for (const [step, [path, text]] of edits.entries()) {
    if (text) write(path, text);
    else rmSync(join(root, path));
    await index();
    const rebuilt = openVital({ cwd: root, store: `rebuilt${step}` });
    await rebuilt.index({ sources: ["a"] });
    expect(await rowsOf(vital), path).toEqual(await rowsOf(rebuilt));
    await rebuilt.close();
    counts.push((await callsIn()).length);
  }
  expect(counts).toEqual([1, 2, 3, 2, 1, 0, 2, 3, 2, 0]);
  const languages = (await rowsOf(vital, "file")).filter(({ path }) => path.endsWith(".html"));
  expect(languages.map(({ language }) => language)).toEqual(["text", "text"]);
});

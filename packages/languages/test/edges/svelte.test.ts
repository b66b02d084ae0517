import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const SHOP = {
  "a/shop.ts": `
    import { derived, writable } from "svelte/store";
    export class Item { price() {} }
    export class Decoy { price() {} }
    export const cart = writable<Item[]>([]);
    export const first = derived(cart, (items) => items[0]);
    export declare const later: Promise<Item>;`,
  "a/List.svelte": `
    <script lang="ts">import { Item } from "./shop"; export let all: Item[];</script>
    {#each all as item}<slot {item} />{/each}`,
};

test("scripts, snippets and reactive names keep their lines", async () => {
  const { objects } = await graphOf({
    "a/+page.svelte": `
      <script context="module">export function load() {}</script>
      <script lang="ts" generics="T extends Array<string>">
      \tlet count = 0;
      \t$: doubled = count * 2;
      \t$: count = 1;
      </script>
      <svelte:head><script>function no() {}</script></svelte:head>
      {@html \`<script>function no() {}</script>\`}
      {#snippet row(a)}
        <b />
      {/snippet}
      <style>b { color: red }</style>`,
  });
  expect(objects.slice(1).map(({ name, start, end }) => `${name} ${start}-${end}`)).toEqual([
    "Page 1-11",
    "load 1-1",
    "count 3-3",
    "doubled 4-4",
    "Page.row 9-11",
  ]);
});

test("calls, reads and writes have their lines", async () => {
  const { edges } = await graphOf({
    "a/Card.svelte": `
      <script>let value, active; function save() {} function tip() {} function label() {}</script>
      <input bind:value on:keyup|once={save}
        onclick={save} use:tip={value}
        class:active title="a {label("}") > 1} b" {...label()}
        on:blur={() => { if (value < 1) active = true; }} />
      {#if value < 1}{:else if label(/'/)}{/if}
      <b {@attach tip} {value} /> <!-- {save()} -->`,
  });
  const uses = edges
    .filter(({ lines }) => lines)
    .map(
      ({ to, lines, writes = [] }) =>
        `${to.split("#")[1]} ${lines.map((line) => (writes.includes(line) ? `=${line}` : line))}`,
    );
  expect(uses.sort()).toEqual(["active 4,=5", "label 4,6", "save 2,3", "tip 3,7", "value =2,3,5,6,7"]);
});

test.each([
  ["a store", "", "{#each $cart as item, i (item.id)}{item.price()}{/each}"],
  ["a derived store", "", "{$first.price()}"],
  ["a reactive statement", "$: item = $cart[0];", "{item.price()}"],
  ["a reactive pattern", "$: [item] = $cart;", "{item.price()}"],
  ["`await`", "", "{#await later}…{:then item}{item.price()}{:catch item}{item.other()}{/await}"],
  ["`then`", "", "{#await later then item}{item.price()}{/await}"],
  ["`@const`", "", "{#if a}{@const item = $first}{item.price()}{/if}"],
  ["`$state`", "let item = $state<Item>();", "{item.price()}"],
  ["`$derived.by`", "const item = $derived.by(() => $first);", "{item.price()}"],
  ["`$props`", "let { item = $bindable() }: { item: Item } = $props();", "{item.price()}"],
  ["a snippet's parameter", "", "{#snippet row(item: Item)}{item.price()}{/snippet}"],
  ["a slot", "", "<List let:item={one}>{one.price()}</List>"],
])("a value has its type through %s", async (_, script, markup) => {
  const imports = 'import { Item, cart, first, later } from "./shop"; import List from "./List.svelte";';
  const { edges } = await graphOf({
    ...SHOP,
    "a/Card.svelte": `<script lang="ts">\n${imports}\n${script}\n</script>${markup}`,
  });
  const called = edges.filter(({ kind, to }) => kind === "calls" && to.includes("shop.ts")).map(({ to }) => to);
  expect(called).toEqual(["a/shop.ts#Item.price"]);
});

check(
  "a block's variable hides the script's, and only inside it",
  {
    "a/Card.svelte": `
      <script>function a() {} function b() {}</script>
      <ul>{#each list as { a, b }}<li>{a()}</li>{:else}{b()}{/each}</ul>`,
  },
  ["Card > b"],
);

check(
  "components, snippets and an instance's exports",
  {
    "a/Dialog.svelte": "<script>export let title; export function open() {} function close() {}</script>",
    "a/Row.svelte": "<b />",
    "a/Cell.svelte": "<b />",
    "a/table.js": 'export { default as Row } from "./Row.svelte";',
    "a/Page.svelte": `
      <script>
        import Dialog from "./Dialog.svelte"; import Cell from "./Cell.svelte"; import * as Table from "./table.js";
        let dialog;
        function show() { dialog.open(); dialog.close(); }
      </script>
      <Dialog bind:this={dialog} title="a" /><dialog /><svelte:self /><svelte:component this={Cell} />
      {@render row()}
      {#snippet row()}<Table.Row />{/snippet}`,
  },
  [
    ...["Dialog.svelte#Dialog", "Page.svelte#Page", "Cell.svelte#Cell", "Page.svelte#Page.row"].map(
      (callee) => `a/Page.svelte#Page > a/${callee}`,
    ),
    "a/Page.svelte#Page.row > a/Row.svelte#Row",
    "a/Page.svelte#show > a/Dialog.svelte#open",
  ],
  ["a/Page.svelte#Page references a/Dialog.svelte#title"],
);

check(
  "JSDoc gives a script its types",
  {
    ...SHOP,
    "a/Card.svelte": `
      <script>
        /** @type {{ item: import("./shop").Item }} */
        let { item } = $props();
      </script>
      {item.price()}`,
  },
  ["a/Card.svelte#Card > a/shop.ts#Item.price"],
);

check(
  "a brace that is left open costs only its own expression",
  { "a/Card.svelte": "<script>function a() {}</script>\n<b>{b(</b>\n<i>{a()}</i>" },
  ["Card > a"],
);

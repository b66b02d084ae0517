import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { describe, expect, test } from "vitest";

const SHOP = {
  "a/shop.ts": `
    export class Item { price() {} tag = "" }
    export class Decoy { price() {} }
    export function save() {}
    export function load(): Item[] { return []; }`,
};

const objectsOf = async (text, path = "a/Card.vue") =>
  (await graphOf({ [path]: text })).objects.slice(1).map(({ name, start, end }) => `${name} ${start}-${end}`);

/** Each use as `FROM > TO LINES`, with `=` before the lines that write. */
const usesOf = ({ edges }) =>
  edges
    .filter(({ lines }) => lines)
    .map(({ from, to, lines, writes = [] }) => {
      const marked = lines.map((line) => (writes.includes(line) ? `=${line}` : line));
      return `${from.split("#")[1]} > ${to.split("#")[1]} ${marked}`;
    });

const unresolvedIn = async (files) => (await graphOf(files)).unresolved.map(({ name }) => name).sort();

describe("scripts", () => {
  test.each([
    ["setup", "<script setup>", "const x = <b />;"],
    ["TypeScript", "<script lang='ts' setup>", "const x = <number>1;"],
    ["TSX", '<script lang="tsx">', "const x = <b>{1 as number}</b>;"],
    ["generics", '<script setup lang="ts" generic="T extends Array<string>">', "let x: T;"],
    ["a closing tag in a string", "<script>", String.raw`const x = "<\/script><script>";`],
  ])("with %s keep their lines", async (_, opening, line) => {
    const text = `<!-- <script>function no() {}</script> -->\n${opening}\n${line}\nfunction f() {}</script >\n<style>a {}</style>`;
    expect(await objectsOf(text)).toEqual(["Card 2-4", "x 3-3", "f 4-4"]);
  });

  test("a file needs no script, and one with nothing is still read", async () => {
    expect(await objectsOf("<template>\n<b />\n</template>", "a/user-card/index.vue")).toEqual(["UserCard 1-3"]);
    expect(await objectsOf("")).toEqual(["Card 1-1"]);
  });

  test("a script's object keeps its name when the file has the same", async () => {
    expect(await objectsOf('<script setup lang="ts">\ninterface Card {}\n</script>')).toEqual([
      "default 1-3",
      "Card 2-2",
    ]);
  });

  test.each(["<div>", '<div a="', "{{ a.", "<!-- a", "<template>", "</div>"])(
    "an unfinished %s costs no script",
    async (broken) => {
      const objects = await objectsOf(`<template>\n${broken}\n</template>\n<script setup>\nfunction f() {}\n</script>`);
      expect(objects).toContain("f 5-5");
    },
  );

  test("an error in an indented script costs one declaration", async () => {
    const objects = await objectsOf("<script setup>\n  function f() {\n    g(\n  }\n  function g() {\n  }\n</script>");
    expect(objects).toContain("g 5-6");
  });

  check(
    "two blocks share their names, and other blocks are not read",
    {
      "a/Card.vue": `
        <docs><script>function open() {}</script> {{ close() }}</docs>
        <script>export function open() {}</script>
        <script setup>function close() { open() }</script>
        <template><b @click="open" /></template>`,
    },
    ["close > open", "Card > open"],
  );

  check(
    "`src` names the options",
    {
      "a/Card.vue": '<template><b @click="open" /></template><script src="./card.js"></script>',
      "a/card.js": "export default { methods: { open() {} } };",
    },
    ["a/Card.vue#Card > a/card.js#default.open"],
  );

  check(
    "a name that is unpacked from a composable leads to its function",
    {
      "a/cart.ts": "export function useCart() { function add() {} return { add }; }",
      "a/Card.vue": `
        <script setup>
        import { useCart } from "./cart";
        const { add } = useCart();
        function buy() { add(); }
        </script>`,
    },
    ["a/Card.vue#Card > a/cart.ts#useCart", "a/Card.vue#buy > a/cart.ts#useCart.add"],
  );
});

describe("templates", () => {
  test("calls, reads and writes have their lines", async () => {
    const graph = await graphOf({
      "a/Card.vue": `
        <template>
          <input v-model="name" v-focus
            @keyup.enter="save"
            :title="a<b ? label(name) : ''"
            @blur="count++; save()" />
          {{ a<b &amp;&amp;
             label() }}
          <b :count v-on="{ click: save }" @[name]="() => {}" />
          <b v-pre>{{ save() }}</b> <!-- {{ save() }} -->
        </template>
        <script setup>
        const name = ref(""), count = ref(0), vFocus = {};
        function save() {}
        function label() {}
        </script>`,
    });
    expect(usesOf(graph).sort()).toEqual([
      "Card > count =5,8",
      "Card > label 4,7",
      "Card > name =2,4,8",
      "Card > save 3,5,8",
      "Card > vFocus 2",
    ]);
  });

  test.each([
    ["a ref", "const item = ref<Item>();", "{{ item.price() }}"],
    [
      "a computed list",
      "const items = computed(() => [new Item()]);",
      '<b v-for="(item, i) in items" :a="item.price()" />',
    ],
    ["a pattern", "const rows = ref<{ item: Item }[]>([]);", '<b v-for="{ item } of rows">{{ item.price() }}</b>'],
    ["a prop", "defineProps<{ item: Item }>();", "{{ item.price() }}"],
    ["defaults", "interface P { item: Item }\nconst p = withDefaults(defineProps<P>(), {});", "{{ p.item.price() }}"],
    ["an unpacked prop", "const { item } = defineProps<{ item: Item }>();", "{{ item.price() }}"],
    ["a prop's options", "defineProps({ item: { type: Object as PropType<Item> } });", "{{ item.price() }}"],
    ["a model", "const item = defineModel<Item>();", "{{ item.price() }}"],
    ["a slot's written type", "", '<x-y #row="{ item }: { item: Item }">{{ item.price() }}</x-y>'],
  ])("a value has its type through %s", async (_, script, template) => {
    const { edges } = await graphOf({
      ...SHOP,
      "a/Card.vue": `<script setup lang="ts">\nimport { Item } from "./shop";\n${script}\n</script><template>${template}</template>`,
    });
    const called = edges.filter(({ from, kind }) => kind === "calls" && from.endsWith("#Card")).map(({ to }) => to);
    expect(called).toEqual(["a/shop.ts#Item.price"]);
  });

  check(
    "a loop's or a slot's variable hides the script's, and only inside it",
    {
      "a/Card.vue": `
        <script setup>function a() {} function b() {} function c() {}</script>
        <template>
          <i v-for="a in list" @click="a" />
          <x-y v-slot="{ b, c }" :d="c()">{{ b() }}</x-y>
        </template>`,
    },
    ["Card > c"],
  );

  check(
    "a child's slots, props and exposed functions",
    {
      ...SHOP,
      "a/List.vue": `
        <script setup lang="ts">
        import { Item } from "./shop";
        defineProps<{ allItems: Item[] }>();
        function reset() {} function scroll() {} function hidden() {}
        defineExpose({ reset, scroll });
        </script>
        <template><slot v-for="item in allItems" name="row" :item="item" /></template>`,
      "a/Page.vue": `
        <script setup lang="ts">
        import List from "./List.vue";
        const list = ref();
        const typed = ref<InstanceType<typeof List>>();
        function clear() { list.value.reset(); typed.value?.scroll(); list.value.hidden(); }
        </script>
        <template>
          <List ref="list" :all-items="[]"><template #row="{ item }">{{ item.price() }}</template></List>
        </template>`,
    },
    [
      "a/Page.vue#Page > a/List.vue#List",
      "a/Page.vue#Page > a/shop.ts#Item.price",
      "a/Page.vue#clear > a/List.vue#reset",
      "a/Page.vue#clear > a/List.vue#scroll",
    ],
    ["a/Page.vue#Page references a/List.vue#List.allItems"],
  );

  check(
    "tags, however their components are registered",
    {
      ...Object.fromEntries(
        ["UserCard", "Button", "Global", "Late", "One", "Two", "Unused"].map((name) => [
          `a/${name}.vue`,
          "<template />",
        ]),
      ),
      "a/main.js": `
        import Global from "./Global.vue";
        app.component("x-global", Global).component("XLate", () => import("./Late.vue"));
        app.directive("tip", tip);
        function tip() {}`,
      "a/Page.vue": `
        <script setup>
        import UserCard from "./UserCard.vue"; import Button from "./Button.vue";
        import One from "./One.vue"; import Two from "./Two.vue";
        </script>
        <template>
          <user-card v-tip /><button /><XGlobal /><x-late /><Unused /><Page />
          <component :is="a ? One : Two" />
        </template>`,
    },
    [
      ...["UserCard", "Global", "Late", "One", "Two", "Page"].map((name) => `a/Page.vue#Page > a/${name}.vue#${name}`),
      "a/Page.vue#Page > a/main.js#tip",
    ],
  );

  check(
    "declaration files name what a build tool imports, and two entry points may register one component",
    {
      "a/package.json": '{ "devDependencies": { "unplugin-auto-import": "1" } }',
      "a/src/lib/cart.ts": "export function addItem() {} export const total = () => 0; export function hidden() {}",
      ...Object.fromEntries(["Row", "Cell", "Modal"].map((name) => [`a/src/${name}.vue`, "<template />"])),
      "a/auto-imports.d.ts": `
        declare global {
          const addItem: typeof import("./src/lib/cart")["addItem"];
          const total: typeof import("./src/lib/cart").total;
        }`,
      "a/components.d.ts": `
        import type Cell from "./src/Cell.vue";
        declare module "vue" {
          export interface GlobalComponents { TableRow: typeof import("./src/Row.vue")["default"]; XCell: typeof Cell }
        }`,
      "a/src/main.ts": 'import Modal from "./Modal.vue"; app.component("modal", Modal);',
      "a/src/stories.ts": 'import Modal from "./Modal.vue"; app.component("modal", Modal);',
      "a/src/Page.vue":
        "<script setup>addItem(); hidden()</script><template><table-row /><x-cell /><modal />{{ total() }}</template>",
    },
    ["lib/cart.ts#addItem", "lib/cart.ts#total", "Row.vue#Row", "Cell.vue#Cell", "Modal.vue#Modal"].map(
      (callee) => `a/src/Page.vue#Page > a/src/${callee}`,
    ),
  );

  test("what may be the project's is unresolved, and a library's tag or helper is not", async () => {
    const files = {
      "a/Unused.vue": "<template />",
      "a/Page.vue": '<template><unused /><v-btn @click="gone">{{ $t("a") }} {{ Math.max() }}</v-btn></template>',
    };
    expect(await unresolvedIn(files)).toEqual(["Unused", "gone"]);
  });

  test("a style's binding is a use", async () => {
    const text =
      "<script setup>\nconst tint = 1, theme = {};\n</script>\n<style>a { color: v-bind(tint); top: v-bind('theme.top') }</style>";
    expect(usesOf(await graphOf({ "a/Card.vue": text }))).toEqual(["<module> > tint 4", "<module> > theme 4"]);
  });

  test("Pug is read too", async () => {
    const graph = await graphOf({
      "a/Row.vue": "<template />",
      "a/Card.vue": `
        <template lang="pug">
        .card#top(v-for="skip in list",
          @click='save')
          //- Row(@click="skip")
          li: row(:a="skip()") <script> {{ save() }}
          p.
            Row {{ save() }}
        b(@click="skip")
        </template>
        <script setup>
        import Row from "./Row.vue";
        function save() {} function skip() {}
        </script>`,
    });
    expect(usesOf(graph).sort()).toEqual(["Card > Row 5", "Card > save 3,5,7", "Card > skip 8"]);
  });
});

describe("the Options API", () => {
  const OPTIONS = `{
    props: { item: { type: Item } },
    data: () => ({ other: new Item() }),
    computed: { first() { return this.item; }, both: { get() { return 1; }, set(v) { this.send(); } } },
    watch: { "item.tag"() { this.send(); }, other: "send" },
    mounted() { this.send(); this.$emit("a"); },
    methods: { send() { save(); }, viaProp() { this.item.price(); }, viaData() { this.other.price(); },
      viaComputed() { [1].map(() => this.first.price()); } },
  }`;

  test.each([
    ["a/Card.vue", `<script>IMPORTS export default OPTIONS</script>`],
    ["a/Card.vue", `<script lang="ts">IMPORTS export default defineComponent(OPTIONS)</script>`],
    ["a/card.js", "IMPORTS export default Vue.extend(OPTIONS)"],
    ["a/card.ts", "IMPORTS export const card = defineNuxtComponent(OPTIONS)"],
  ])("`this` has every part in %s: %s", async (path, form) => {
    const text = form.replace("IMPORTS", 'import { Item, save } from "./shop";').replace("OPTIONS", () => OPTIONS);
    const { edges, unresolved } = await graphOf({ ...SHOP, [path]: text });
    const last = (id) => id.replace(/.*#(Card|card|default)\.?(watch\.)?|.*#/, "");
    const calls = edges.filter(({ kind }) => kind === "calls").map(({ from, to }) => `${last(from)} > ${last(to)}`);
    expect(calls.sort()).toEqual([
      " > send",
      "both > send",
      "item_tag > send",
      "mounted > send",
      "other > Item",
      "send > save",
      "viaComputed > Item.price",
      "viaData > Item.price",
      "viaProp > Item.price",
    ]);
    expect(unresolved).toEqual([]);
  });

  test("data is written and read by the template and the methods", async () => {
    const graph = await graphOf({
      "a/Card.vue": `
        <template><x-y :open.sync="open">{{ open }}</x-y></template>
        <script>
        export default {
          data() { return { open: false }; },
          methods: { close() { this.open = false; } },
        };
        </script>`,
    });
    expect(usesOf(graph)).toEqual(expect.arrayContaining(["Card > Card.open =1", "Card.close > Card.open =5"]));
  });

  check(
    "a template sees the instance, with its mixins, and not the script",
    {
      ...SHOP,
      "a/mixins.js": `
        const inner = { methods: { deep() {} } };
        export default { mixins: [inner], methods: { mixed() {}, own() {} }, filters: { money() {} } };`,
      "a/Base.vue": "<script>export default { methods: { based() {}, focus() {} } }</script>",
      "a/plugin.js": "function notify() {}\napp.config.globalProperties.$notify = notify;",
      "a/Card.vue": `
        <template>
          <my-base ref="base" @a="own" @b="mixed" @c="deep" @d="based" @e="save" @f="given">{{ item.price() | money }}</my-base>
        </template>
        <script>
        import Base from "./Base.vue"; import mixins from "./mixins"; import { Item, save } from "./shop";
        export default {
          extends: Base, mixins: [mixins], components: { MyBase: () => import("./Base.vue") },
          setup() { function given() {} const item = ref(new Item()); return { given, item }; },
          methods: { own() { this.$refs.base.focus(); this.$notify(); } },
        };
        </script>`,
    },
    [
      ...[
        "Base.vue#Base",
        "Card.vue#Card.own",
        "mixins.js#default.mixed",
        "mixins.js#inner.deep",
        "Base.vue#Base.based",
        "Card.vue#Card.setup.given",
        "shop.ts#Item.price",
        "mixins.js#default.money",
      ].map((callee) => `a/Card.vue#Card > a/${callee}`),
      "a/Card.vue#Card.setup > a/shop.ts#Item",
      "a/Card.vue#Card.own > a/Base.vue#Base.focus",
      "a/Card.vue#Card.own > a/plugin.js#notify",
    ],
  );

  check(
    "a wrapped method is an object, and any function may declare the options",
    {
      "a/Card.vue": `
        <template><b @click="find" /></template>
        <script>
        export default mixins(Base).extend({ methods: { find: debounce(function () { this.send(); }, 1), send() {} } });
        </script>`,
    },
    ["Card > Card.find", "Card.find > Card.send"],
  );

  check(
    "a template may be a string",
    {
      "a/app.js": `
        const Row = { template: '<b @click="open(\\'a\\')" />', methods: { open() {} } };
        const List = Vue.extend({ components: { Row }, template: \`<row class="\${a}">{{ open() }}</row>\`, methods: { open() {} } });`,
    },
    ["Row > Row.open", "List > Row", "List > List.open"],
  );

  check(
    "a literal that only looks like options keeps its own `this`",
    { "a/service.js": "const service = { methods: { a() {} }, start() { this.stop(); this.a(); }, stop() {} };" },
    ["service.start > service.stop", "service.start > service.a"],
  );

  check(
    "a class is a component too",
    {
      "a/Card.vue": `
        <template><b @click="open" /></template>
        <script lang="ts">
        @Component
        export default class Card extends Vue { open() { this.close(); } close() {} }
        </script>`,
    },
    ["Card > Card.open", "Card.open > Card.close"],
  );
});

describe("Nuxt", () => {
  const project = (config, files) => ({ "a/nuxt.config.ts": `export default defineNuxtConfig(${config});`, ...files });
  const page = (script, template = "") => `<script setup>${script}</script><template>${template}</template>`;
  const exporting = (name) => `export function ${name}() {}`;

  check(
    "composables, utilities and stores need no import",
    project("{}", {
      "a/app/composables/cart.ts": exporting("useCart"),
      "a/app/composables/use-theme.ts": "export default function () {}",
      "a/app/composables/index.ts": 'export * from "./api/users";',
      "a/app/composables/api/users.ts": exporting("useUsers"),
      "a/app/composables/api/hidden.ts": exporting("useHidden"),
      "a/app/utils/money.ts": "export function format() { useCart(); }",
      "a/app/stores/user.ts": exporting("useRoute"),
      "a/server/utils/db.ts": exporting("format"),
      "a/server/api/list.ts": "export default function () { format(); }",
      "a/app/pages/Home.vue": page("useTheme(); useUsers(); useHidden(); useRoute();", "{{ format() }}"),
    }),
    [
      ...[
        "composables/use-theme.ts#default",
        "composables/api/users.ts#useUsers",
        "stores/user.ts#useRoute",
        "utils/money.ts#format",
      ].map((callee) => `a/app/pages/Home.vue#Home > a/app/${callee}`),
      "a/app/utils/money.ts#format > a/app/composables/cart.ts#useCart",
      "a/server/api/list.ts#default > a/server/utils/db.ts#format",
    ],
  );

  check(
    "components are named by their paths",
    project("{}", {
      "a/components/base/Button.vue": "",
      "a/components/user/UserCard.client.vue": "",
      "a/components/nav/bar/index.vue": "",
      "a/components/other/Button.vue": "",
      "a/pages/Home.vue": page("", "<base-button /><LazyUserCard /><NavBar /><Button />"),
    }),
    ["base/Button.vue#Button", "user/UserCard.client.vue#UserCard", "nav/bar/index.vue#Bar"].map(
      (callee) => `a/pages/Home.vue#Home > a/components/${callee}`,
    ),
  );

  check(
    "the configuration adds folders and layers",
    project(
      `{ srcDir: "src", extends: ["./base"], imports: { dirs: ["helpers/**"] },
         components: [{ path: "~/ui", prefix: "Ui", pathPrefix: false }] }`,
      {
        "a/base/nuxt.config.ts": "export default {};",
        "a/base/composables/a.ts": `${exporting("useBase")} ${exporting("useBoth")}`,
        "a/layers/shop/nuxt.config.ts": "export default {};",
        "a/layers/shop/components/Price.vue": "",
        "a/src/composables/a.ts": exporting("useBoth"),
        "a/src/helpers/deep/a.ts": exporting("help"),
        "a/src/ui/forms/Field.vue": "",
        "a/src/Home.vue": page(
          'import { useBase } from "#imports"; useBase(); useBoth(); help();',
          "<UiField /><Price />",
        ),
      },
    ),
    [
      "base/composables/a.ts#useBase",
      "src/composables/a.ts#useBoth",
      "src/helpers/deep/a.ts#help",
      "src/ui/forms/Field.vue#Field",
      "layers/shop/components/Price.vue#Price",
    ].map((callee) => `a/src/Home.vue#Home > a/${callee}`),
  );

  check(
    "what plug-ins provide, and what `#imports` and `resolveComponent` give",
    project("{}", {
      ...SHOP,
      "a/components/Row.vue": "",
      "a/plugins/a.ts":
        "export default defineNuxtPlugin(() => { function hello() {} return { provide: { hello } }; });",
      "a/pages/Home.vue": page(
        'import { ref } from "#imports"; import { load } from "../shop";\nconst items = ref(load()), view = resolveComponent("Row");',
        '<component :is="view" v-for="item in items" @click="$hello(item.price())" />',
      ),
    }),
    [
      "a/pages/Home.vue#items > a/shop.ts#load",
      ...["pages/Home.vue#view", "components/Row.vue#Row", "plugins/a.ts#default.hello", "shop.ts#Item.price"].map(
        (callee) => `a/pages/Home.vue#Home > a/${callee}`,
      ),
    ],
  );

  const files = {
    "a/composables/cart.ts": exporting("useCart"),
    "a/components/Row.vue": "",
    "a/pages/Home.vue": page("useCart(); useGone(); useHead(); onMounted(); setTimeout();", "<Row />"),
  };

  check("outside a project, nothing is found by its name", files, []);

  test("inside one, a name that is not found is unresolved, unless it is a known library's", async () => {
    expect(await unresolvedIn(project("{}", files))).toEqual(["useGone"]);
  });
});

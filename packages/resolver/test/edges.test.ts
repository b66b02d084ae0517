import { check } from "@vital/testing/check-edges";
import { describe } from "vitest";

describe("Python", () => {
  check(
    "imports: absolute, relative, aliased, re-exported and starred",
    {
      "r/src/shop/__init__.py": "from .tax import rate\nfrom . import cart\n",
      "r/src/shop/tax.py": "def rate(): pass\ndef _hidden(): pass\n",
      "r/src/shop/cart.py": "from .tax import *\ndef total(): return rate() + _hidden()\n",
      "r/tests/test_shop.py": `
        import shop.tax as t
        from shop import cart, rate as r
        def aliased(): t.rate()
        def re_exported(): r()
        def submodule(): cart.total()`,
    },
    [
      "r/src/shop/cart.py#total > r/src/shop/tax.py#rate",
      "r/tests/test_shop.py#aliased > r/src/shop/tax.py#rate",
      "r/tests/test_shop.py#re_exported > r/src/shop/tax.py#rate",
      "r/tests/test_shop.py#submodule > r/src/shop/cart.py#total",
    ],
    ["r/tests/test_shop.py#<module> imports r/src/shop/tax.py#<module>"],
  );

  check(
    "self, super and a diamond follow the order of bases",
    {
      "r/a.py": `
        class Base:
            def save(self): pass
            def load(self): pass
        class Left(Base): pass
        class Right(Base):
            def load(self): pass
        class Both(Left, Right):
            def save(self):
                super().save()
                self.load()`,
    },
    ["r/a.py#Both.save > r/a.py#Base.save", "r/a.py#Both.save > r/a.py#Right.load"],
    [
      "r/a.py#Both extends r/a.py#Left",
      "r/a.py#Both.save overrides r/a.py#Base.save",
      "r/a.py#Both contains r/a.py#Both.save",
    ],
  );

  check(
    "a class may extend the import that it hides",
    {
      "r/base.py": "class Request:\n    def send(self): pass\n",
      "r/app.py": "from base import Request\nclass Request(Request):\n    def go(self): self.send()\n",
    },
    ["r/app.py#Request.go > r/base.py#Request.send"],
    ["r/app.py#Request extends r/base.py#Request"],
  );

  check(
    "receivers are typed by annotation, field, result and element, and otherwise left alone",
    {
      "r/a.py": `
        class Db:
            def get(self): pass
        def connect() -> "Db | None": pass
        class App:
            def __init__(self, db: Db): self.db = db
            def field(self): self.db.get()
        def result(): connect().get()
        def element(dbs: list[Db]):
            for db in dbs: db.get()
        def untyped(options, table: dict): options.get(), table.get()`,
    },
    [
      "r/a.py#App.field > r/a.py#Db.get",
      "r/a.py#result > r/a.py#connect",
      "r/a.py#result > r/a.py#Db.get",
      "r/a.py#element > r/a.py#Db.get",
    ],
  );

  check(
    "parameters, locals and class bodies hide only what they should",
    {
      "r/a.py": `
        def log(): pass
        def parameter(log): log()
        def comprehension(): [log() for log in []]
        class A:
            def log(self): pass
            def method(self): log()`,
    },
    ["r/a.py#A.method > r/a.py#log"],
  );

  check(
    "a package's own json.py is not the standard library's",
    { "r/pkg/__init__.py": "", "r/pkg/json.py": "import json\ndef dumps(): json.dumps()\n" },
    [],
  );

  check(
    "a sibling repo is found by its package, unless two offer it; one's own wins",
    {
      "app/main.py": "import lib, twice\ndef run(): lib.go(), twice.go()\n",
      "one/src/lib/__init__.py": "def go(): pass\n",
      "one/twice/__init__.py": "def go(): pass\n",
      "two/twice/__init__.py": "def go(): pass\n",
      "two/own.py": "import twice\ndef run(): twice.go()\n",
    },
    ["app/main.py#run > one/src/lib/__init__.py#go", "two/own.py#run > two/twice/__init__.py#go"],
  );
});

describe("TypeScript and JavaScript", () => {
  check(
    "barrels, even in a cycle, lead to the declaration",
    {
      "r/a/index.ts": 'export * from "../b";\nexport { default as make } from "./make.js";\n',
      "r/a/make.ts": "export default function create() {}\n",
      "r/b/index.ts": 'export * from "../a";\nexport * as tools from "./tools";\n',
      "r/b/tools.ts": "const tidy = () => {};\nexport { tidy as default, tidy };\n",
      "r/main.ts": `
        import { make, tools, absent } from "./a";
        import clean from "./b/tools";
        function named() { make(); tools.tidy(); absent(); }
        function byDefault() { clean(); }`,
    },
    [
      "r/main.ts#named > r/a/make.ts#create",
      "r/main.ts#named > r/b/tools.ts#tidy",
      "r/main.ts#byDefault > r/b/tools.ts#tidy",
    ],
  );

  check(
    "paths come from a tsconfig with comments, through extends",
    {
      "r/config/tsconfig.base.json": '{ // aliases\n"compilerOptions": { "paths": { "@/*": ["../lib/*"], }, } }',
      "r/app/tsconfig.json": '{ "extends": "../config/tsconfig.base" }',
      "r/lib/dates.ts": "export function today() {}\n",
      "r/app/lib/dates.ts": "export function today() {}\n",
      "r/app/main.ts": 'import { today } from "@/dates";\nfunction run() { today(); }\n',
    },
    ["r/app/main.ts#run > r/lib/dates.ts#today"],
  );

  check(
    "a sibling repo is found by package name, from its unbuilt entry points back to its sources",
    {
      "auth/package.json": JSON.stringify({
        name: "@demo/auth",
        exports: { ".": { import: "./dist/index.mjs" }, "./keys/*": "./dist/keys/*.js" },
      }),
      "auth/src/index.ts": "export function verify() {}\n",
      "auth/src/keys/rsa.ts": "export function load() {}\n",
      "app/main.ts": `
        import { verify } from "@demo/auth";
        import { load } from "@demo/auth/keys/rsa";
        import { verify as other } from "elsewhere";
        function run() { verify(); load(); }
        function external() { other(); }`,
    },
    ["app/main.ts#run > auth/src/index.ts#verify", "app/main.ts#run > auth/src/keys/rsa.ts#load"],
  );

  check(
    "CommonJS",
    {
      "r/whole.js": "module.exports = function digest() {};\n",
      "r/parts.js": "function encode() {}\nmodule.exports = { encode };\nmodule.exports.decode = () => {};\n",
      "r/main.js": `
        const hash = require("./whole");
        const { encode: wrap } = require("./parts");
        function run() { hash(); wrap(); require("./parts").decode(); }`,
    },
    ["r/main.js#run > r/whole.js#digest", "r/main.js#run > r/parts.js#encode", "r/main.js#run > r/parts.js#decode"],
  );

  check(
    "this, super, injected fields and interfaces",
    {
      "r/a.ts": `
        interface Store { read(): void }
        class Base { close() {} }
        class Cache extends Base implements Store {
          constructor(private inner: Store) { super(); }
          read() { [1].forEach(() => this.inner.read()); }
          close() { super.close(); }
        }
        async function open(): Promise<Cache> { return new Cache(null); }
        async function use(seen: Map<string, Cache>) { (await open()).close(); seen.read(); }`,
    },
    [
      "r/a.ts#Cache.constructor > r/a.ts#Base",
      "r/a.ts#Cache.read > r/a.ts#Store.read",
      "r/a.ts#Cache.close > r/a.ts#Base.close",
      "r/a.ts#open > r/a.ts#Cache",
      "r/a.ts#use > r/a.ts#open",
      "r/a.ts#use > r/a.ts#Cache.close",
    ],
    [
      "r/a.ts#Cache implements r/a.ts#Store",
      "r/a.ts#Cache.read overrides r/a.ts#Store.read",
      "r/a.ts#use references r/a.ts#Cache",
    ],
  );

  check(
    "a component's tag calls it, an element's does not, and a type is not the value of the same name",
    {
      "r/a.tsx": `
        interface Badge { text: string }
        const Badge = (props: Badge) => <b />;
        function label() {}
        const Card = () => <label><Badge /></label>;`,
    },
    ["r/a.tsx#Card > r/a.tsx#Badge~2"],
    ["r/a.tsx#Badge~2 references r/a.tsx#Badge"],
  );

  check(
    "cycles of bases and of aliases end",
    { "r/a.ts": "class A extends B { m() { this.n(); } }\nclass B extends A {}\nconst x = y, y = x;\nx.go();\n" },
    [],
  );
});

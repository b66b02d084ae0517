import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { indexed, indexedOnce } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const { vital, root, write } = indexedOnce({
  "pay/src/paylib/__init__.py": "",
  "pay/src/paylib/json/__init__.py": "def dumps(value):\n    return str(value)\n",
  "pay/src/paylib/cards.py": `
    class Visa:
        def charge(self, amount):
            return self.gateway.authorise(amount)

    class Amex:
        def charge(self, amount):
            raise ValueError("this card is not accepted")

    def checkout(cards):
        return [card.charge(1) for card in cards]
  `,
  "kit/package.json": '{"name": "@acme/kit", "main": "lib"}',
  "kit/lib/index.js": `
    class Store {
      constructor(load) {
        this.rows = [1].map((id) => load(id));
      }
    }
    function open(load) {
      const handlers = {
        ready() {
          return new Store(load);
        },
      };
      return (() => handlers.ready())();
    }
    module.exports = { open };
  `,
  "kit/lib/feed.js": `
    function next() {}
    function watch(source) {
      source.subscribe({
        next(value) {
          [value].forEach(() => show(value));
        },
      });
    }
  `,
  "kit/src/parse/reader.ts":
    "export class Reader {\n  read() {\n    return scan();\n  }\n}\nexport function scan() {}\n",
  "shop/src/main/java/com/shop/Order.java": `
    package com.shop;

    class Order implements Comparable<Order> {
      Order(int id) {
        total();
      }
      int total() {
        return total(0);
      }
      int total(int tip) {
        return total("EUR");
      }
      int total(String currency) {
        Runnable check = () -> verify();
        return 1;
      }
      void verify() {}
      public int compareTo(Order other) { return 0; }
    }
  `,
  "serve/go.mod": "module github.com/Acme/serve\n",
  "serve/server.go": `
    package serve

    type Server struct{}

    func (s *Server) serve() {
    	go func() {
    		Map(1)
    	}()
    }

    func Map[T any](value T) {
    	panic(value)
    }
  `,
});

/** For each frame, its matches by name, with how sure each is. */
async function framesOf(text) {
  const { input, parts, matches } = await vital.provenance({ text });
  expect(input).toBe("trace");
  const described = ({ object, confidence }) => `${object.id.slice(object.id.indexOf("#") + 1)} ${confidence}`;
  return parts.map((_, index) =>
    matches
      .filter(({ part }) => part === index)
      .map(described)
      .join(", "),
  );
}

const python = (...frames) =>
  `Traceback (most recent call last):\n${frames
    .map(
      ([path, line, name, code]) =>
        `  File "${path}", line ${line}, in ${name}\n${code ? `    ${code}\n    ^^^\n` : ""}`,
    )
    .join("")}ValueError: no\n`;
const CARDS = "/usr/lib/python3.12/site-packages/paylib/cards.py";
const RAISE = 'raise ValueError("this card is not accepted")';

test.each([
  CARDS,
  "C:\\Users\\Jo Doe\\venv\\Lib\\site-packages\\paylib\\cards.py",
  "/srv/releases/42/src/paylib/cards.py",
  "paylib/cards.py",
])("a Python frame is found at %s", async (path) => {
  const text = python(
    [path, 10, "checkout"],
    [path, 10, "<listcomp>", "return [card.charge(1) for card in cards]"],
    [path, 7, "charge", RAISE],
  );
  for (const form of [
    text,
    text.replaceAll("\n", "\r\n"),
    text.replace(/^/gm, "web-1 | 12:00:01 "),
    JSON.stringify({ error: text }),
  ]) {
    expect(await framesOf(form)).toEqual(["checkout exact", "checkout exact", "Amex.charge exact"]);
  }
});

test("when lines have moved, the quoted code outranks the line, and then the name does", async () => {
  const { matches } = await vital.provenance({ text: python([CARDS, 3, "charge", RAISE]) });
  expect(matches).toMatchObject([{ object: { name: "Amex.charge" }, confidence: "likely", lines: [7, 7] }]);
  expect(await framesOf(python([CARDS, 90, "checkout", "return old_code()"]))).toEqual(["checkout likely"]);
  expect(await framesOf(python([CARDS, 90, "charge"]))).toEqual(["Amex.charge possible, Visa.charge possible"]);
  expect(await framesOf(python([CARDS, 90, "debit", RAISE]))).toEqual(["Amex.charge possible"]);
});

test.each([
  ["a function that has gone", CARDS, "refund"],
  ["another package's file", "/venv/site-packages/otherlib/cards.py", "charge"],
  ["the standard library's file", "/usr/lib/python3.12/json/__init__.py", "dumps"],
  ["a like name in other folders", "/srv/poker/cards.py", "checkout"],
])("%s is not found", async (_, path, name) => {
  const answer = await vital.provenance({ text: python([path, 2, name]) });
  expect(answer).toMatchObject({
    input: "trace",
    matches: [],
    parts: [{ line: 2, places: 0, note: expect.any(String) }],
  });
});

test("pytest's two forms are read", async () => {
  const text = `src/paylib/cards.py:10: in checkout\n    return [card.charge(1) for card in cards]\nsrc/paylib/cards.py:7: ValueError\n`;
  expect(await framesOf(text)).toEqual(["checkout exact", "Amex.charge likely"]);
});

test("a real Node trace from an installed copy maps frame for frame", async () => {
  cpSync(join(root, "kit"), join(root, "Program Files (x86)/node_modules/@acme/kit"), { recursive: true });
  write("Program Files (x86)/main.js", 'require("@acme/kit").open(() => JSON.parse("{"));');
  const { stderr } = spawnSync(process.execPath, [join(root, "Program Files (x86)/main.js")], { encoding: "utf8" });
  const frames = await framesOf(stderr);
  expect(frames.slice(0, 7)).toEqual([
    "",
    "Store.constructor likely",
    "Store.constructor exact",
    "open.ready exact",
    "open likely",
    "open exact",
    "",
  ]);
  expect(frames.slice(7).join("")).toBe("");
});

test("a method that is no object is not taken for one of its name, nor for a sign that lines have moved", async () => {
  const text = "    at /app/lib/feed.js:5:29\n    at Object.next (/app/lib/feed.js:5:15)";
  expect(await framesOf(text)).toEqual(["watch likely", "watch likely"]);
});

test("a Node frame whose own line fits stays there, though another has moved", async () => {
  const text = "    at next (/app/lib/feed.js:40:1)\n    at watch (/app/lib/feed.js:3:10)";
  expect(await framesOf(text)).toEqual(["next likely", "watch exact"]);
});

test("a frame in build output is found by its name, and one in another package is not", async () => {
  const at = (name, path) => `    at ${name} (${path}:40:9)`;
  const text = [
    at("scan", "file:///C:/my%20app/node_modules/.pnpm/@acme+kit@1.0.0/node_modules/@acme/kit/dist/chunk-X1.mjs"),
    at("Reader.read", "/app/node_modules/@acme/kit/dist/cjs/parse/reader.js"),
    "    at /app/node_modules/@acme/kit/dist/cjs/parse/reader.js:40:9",
    at("open", "/app/node_modules/other/lib/index.js"),
  ];
  expect(await framesOf(text.join("\n"))).toEqual(["scan likely", "Reader.read likely", "<module> possible", ""]);
});

const java = (...frames) => `java.lang.Error: no\n${frames.map((frame) => `\tat ${frame}\n`).join("")}\t... 3 more\n`;

test("a JVM frame is found by its package, through lambdas, constructors and bridge methods", async () => {
  const text = java(
    "app//com.shop.Order.lambda$total$0(Order.java:14) ~[shop.jar:1.0]",
    "com.shop.Order.total(Order.java:8)",
    "com.shop.Order.<init>(Order.java:5)",
    "com.shop.Order.compareTo(Order.java:3)",
    "com.rival.Order.total(Order.java:8)",
    "java.base/java.lang.Thread.run(Native Method)",
  );
  expect(await framesOf(text)).toEqual([
    "Order.total(String) exact",
    "Order.total() exact",
    "Order.Order(int) exact",
    "Order.compareTo(Order) exact",
    "",
    "",
  ]);
});

test("in a trace of another version, calls choose among overloads, and a line that falls in one does not", async () => {
  const frames = [
    "verify(Order.java:41)",
    "total(Order.java:8)",
    "total(Order.java:14)",
    "total(Order.java:11)",
    "<init>(Order.java:30)",
  ];
  expect(await framesOf(java(...frames.map((frame) => `com.shop.Order.${frame}`)))).toEqual(
    ["verify()", "total(String)", "total(int)", "total()", "Order(int)"].map((name) => `Order.${name} likely`),
  );
});

test.each([
  "/root/go/pkg/mod/github.com/!acme/serve@v1.2.0/",
  "github.com/Acme/serve@v1.2.0/",
  "C:/Program Files/app/vendor/github.com/Acme/serve/",
])("a Go frame is found under %s, and the runtime's own is not", async (folder) => {
  const text = `panic: 1\n\ngoroutine 6 [running]:
github.com/Acme/serve.Map[...](...)\n\t${folder}server.go:12
github.com/Acme/serve.(*Server).serve.func1()\n\t${folder}server.go:7 +0x25
net/http.(*conn).serve(0xc0000a6000, {0x6f2b58, 0xc00009a0f0})\n\t/usr/local/go/src/net/http/server.go:7 +0x5f4
created by github.com/Acme/serve.(*Server).serve in goroutine 1\n\t${folder}server.go:6 +0x1a\n`;
  expect(await framesOf(text)).toEqual(["Map exact", "Server.serve exact", "", "Server.serve exact"]);
});

test("a Rust backtrace is read frame by frame, though its files are not indexed", async () => {
  const text = `thread 'main' panicked at src/cart.rs:4:9:\nboom\nstack backtrace:
   0: core::panicking::panic_fmt\n             at /rustc/5980761/library/core/src/panicking.rs:80:14
   1: shop::cart::Cart::total::{{closure}}\n             at ./src/cart.rs:4:9\n`;
  expect((await vital.provenance({ text })).parts).toMatchObject([
    { text: "src/cart.rs:4", places: 0 },
    { line: 5, text: expect.stringMatching(/^core::panicking::panic_fmt /) },
    { line: 7, text: "shop::cart::Cart::total::{{closure}} (./src/cart.rs:4)" },
  ]);
});

test("both ends of an endless recursion are answered, and the cut is told", async () => {
  const text = python(...Array.from({ length: 1000 }, () => [CARDS, 10, "checkout"]), [CARDS, 7, "charge"]);
  const { parts, matches, cut } = await vital.provenance({ text });
  expect([parts.length, matches.at(-1).object.name, cut]).toEqual([
    400,
    "Amex.charge",
    [expect.stringContaining("601 frames")],
  ]);
});

test.each([
  [
    'File "/usr/lib/python3.11/json/__init__.py", line 2, in loads',
    "json/__init__.py",
    "Lib",
    "def loads():\n    pass\n",
  ],
  ['File "C:\\Python312\\Lib\\queue.py", line 2, in get', "queue.py", "Lib", "def get():\n    pass\n"],
  [
    "net/http.Get()\n\t/usr/local/go/src/net/http/client.go:2 +0x1d",
    "net/http/client.go",
    "src",
    "package http\nfunc Get() {}\n",
  ],
  ["/usr/lib/ruby/3.1.0/json/common.rb:2:in `parse'", "json/common.rb", "lib", "def parse\n  1\nend\n"],
])(
  "a runtime's frame is only in the runtime's source, though a repo declares no package: %s",
  async (text, path, home, code) => {
    const { vital } = await indexed({ [`app/shop/${path}`]: code, [`runtime/${home}/${path}`]: code });
    const reposOf = async (repos) => (await vital.provenance({ text, repos })).matches.map(({ object }) => object.repo);
    expect([await reposOf(["app"]), await reposOf()]).toEqual([[], ["runtime"]]);
  },
);

test("the bridge method of an anonymous class is no sign of another version", async () => {
  const adapter = (name) =>
    `  static final Reader<Long> ${name} = new Reader<Long>() {\n    public Long read() {\n      return parse();\n    }\n  };\n`;
  const { vital } = await indexed({
    "r/com/shop/Readers.java": `package com.shop;\nclass Readers {\n${adapter("ONE")}${adapter("TWO")}}\n`,
  });
  const { matches } = await vital.provenance({
    text: java("com.shop.Readers$2.read(Readers.java:10)", "com.shop.Readers$2.read(Readers.java:8)"),
  });
  expect(matches.map(({ object, confidence }) => `${object.name} ${confidence}`)).toEqual(
    Array(2).fill("Readers.TWO.<Reader>.read exact"),
  );
});

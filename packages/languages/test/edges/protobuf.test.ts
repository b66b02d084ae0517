import { languageOfPath } from "@vital/languages";
import { redacted } from "@vital/languages/profiles";
import { edgesIn } from "@vital/testing/memory-graph";
import { dedent } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const extract = (text) => languageOfPath("a.proto").extract(dedent(text), "a.proto", 60_000);
const namesIn = ({ objects }) => objects.slice(1).map(({ name }) => name);

test("declarations are objects, with their comments and signatures", async () => {
  const { objects, isClean } = await extract(`
    edition = "2023";
    package shop;
    option (custom) = { name: "a;b}" nested { on: true } };
    // An order.
    export message Order {
      reserved 5, 6 to 9;
      /* Its lines. */
      repeated Line lines = 1 [(rules) = { min: 1; max: [2, 3] },
        deprecated = true];
      map<string, .shop.Order> related = 2;
      oneof payment {
        string card = 3;
      }
      string message = 4; // Not the next one's.
      message Line { enum Kind { option allow_alias = true; NONE = 0; LOW = -1; } }
      optional group Extra = 10 { required int32 option = 11; }
    }
    extend Order { optional int32 rank = 100; }
    service Orders {
      rpc Watch(stream Order)
          returns (stream Order) {
        option deadline = 1.5;
      };
    }`);
  expect(isClean).toBe(true);
  expect(
    objects.slice(1).map((each) => `${each.kind} ${each.name} ${each.start}-${each.end} ${each.signature} ${each.doc}`),
  ).toEqual([
    "class Order 4-17 5,5 4,4",
    "field Order.lines 7-9 8,9 7,7",
    "field Order.related 10-10 10,10 null",
    "field Order.payment 11-11 11,11 null",
    "field Order.card 12-12 12,12 null",
    "field Order.message 14-14 14,14 null",
    "class Order.Line 15-15 15,15 null",
    "enum Order.Line.Kind 15-15 15,15 null",
    "constant Order.Line.Kind.NONE 15-15 15,15 null",
    "constant Order.Line.Kind.LOW 15-15 15,15 null",
    "class Order.Extra 16-16 16,16 null",
    "field Order.Extra.option 16-16 16,16 null",
    "field rank 18-18 18,18 null",
    "interface Orders 19-24 19,19 null",
    "method Orders.Watch 20-23 20,21 null",
  ]);
});

test("a type's name is looked for from the innermost scope, through imports and in other repos", async () => {
  const edges = await edgesIn({
    "common/money/v1/money.proto": "package money.v1; message Money {} message Line {}",
    "r/protos/all.proto": 'import public "money/v1/money.proto";',
    "r/protos/other.proto": "package shop; message Unimported {}",
    "r/protos/shop.proto": `
      package shop;
      import "all.proto";
      import "google/protobuf/empty.proto";
      message Line {}
      message Order {
        message Line {}
        Line inner = 1;
        .shop.Line outer = 2;
        map<string, money.v1.Money> prices = 3;
        Unimported other = 4;
      }
      service Orders { rpc Get(google.protobuf.Empty) returns (Order.Line); }`,
  });
  expect(
    edges
      .filter((edge) => !edge.includes(" contains "))
      .map((edge) => edge.replaceAll("r/protos/", ""))
      .sort(),
  ).toEqual([
    "all.proto#<module> imports common/money/v1/money.proto#<module>",
    "shop.proto#<module> imports all.proto#<module>",
    "shop.proto#Order.inner references shop.proto#Order.Line",
    "shop.proto#Order.outer references shop.proto#Line",
    "shop.proto#Order.prices references common/money/v1/money.proto#Money",
    "shop.proto#Orders.Get references shop.proto#Order.Line",
  ]);
});

test.each([
  ["a missing semicolon", "  int32 x = 1\n  int32 b = 2;\n}", ["A.x"]],
  ["half a field", "  int32 x\n  int32 b = 2;\n}", []],
  ["a missing brace", "  int32 b = 2;", []],
  ["a brace too many", "  int32 b = 2;\n}}", []],
  ["an open bracket", "  int32 x = 1 [a = 1;\n  int32 b = 2;\n}", ["A.x"]],
  ["an open string", '  int32 x = 1 [a = "b];\n  int32 b = 2;\n}', ["A.x"]],
  ["an open comment", "  /* to do\n  int32 b = 2;\n}", []],
  ["an open option", "  option (a) = { b: 1\n  int32 b = 2;\n}", []],
])("%s costs at most its own declaration", async (_, body, kept) => {
  const facts = await extract(`message A {\n${body}\nmessage C {\n  int32 d = 1;\n}\n`);
  expect(namesIn(facts)).toEqual(["A", ...kept, "A.b", "C", "C.d"]);
  expect(facts.isClean).toBe(false);
});

test("both sides of a merge are read", async () => {
  const text = "message A {\n<<<<<<< ours\n  int32 a = 1;\n=======\n  int32 b = 1;\n>>>>>>> theirs\n}";
  expect(namesIn(await extract(text))).toEqual(["A", "A.a", "A.b"]);
});

test.each(["message A {", "/* ", "a = [", '"'])("a long run of %s is read", async (part) => {
  expect((await extract(`${part.repeat(20_001)}`)).isClean).toBe(false);
});

test("a secret in an option is redacted, and a field's number is not", () => {
  const text =
    'message Login {\n  string password = 1;\n  optional string token = 2 [default = "ghp_u8Zk2mQw9XrT4vLp7NcB1sYd6HfG3jEa5KoI"];\n}';
  expect(redacted(text, "a.proto")).toContain("string password = 1;");
  expect(redacted(text, "a.proto")).not.toContain("u8Zk2mQw");
});

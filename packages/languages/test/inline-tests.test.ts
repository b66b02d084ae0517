import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

async function inlineTestsIn(text) {
  const { objects } = await graphOf({ "r/src/lib.rs": text });
  return objects.filter(({ isInlineTest }) => isInlineTest).map(({ name }) => name);
}

test("a Rust item with a test's attribute is an inline test", async () => {
  const text = `
    #[test]
    // Why it is ignored.
    #[ignore]
    fn plain() {}
    #[tokio::test(flavor = "multi_thread")] async fn qualified() {}
    #[rstest] fn with_fixtures() {}
    #[test_case(1)] fn with_cases(n: u8) {}
    #[cfg(all(test, unix))] const LIMIT: u8 = 1;
    struct Cart { #[cfg(test)] probe: u8, size: u8 }
    impl Cart { #[cfg(test)] fn sample() {} fn add() {} }`;
  expect(await inlineTestsIn(text)).toEqual([
    "plain",
    "qualified",
    "with_fixtures",
    "with_cases",
    "LIMIT",
    "Cart.probe",
    "Cart.sample",
  ]);
});

test("so is all that such an item holds, however it is laid out", async () => {
  const text = `
    struct Cart;
    #[cfg(test)]
    mod tests
    {
    struct Fake { calls: u8 }
    impl Fake { fn new() {} }
    mod deeper { fn helper() {} }
    wrap! { fn wrapped() {} }
    }
    #[cfg(test)] impl Cart { fn sample() {} }
    #[test] fn outer() { fn inner() {} }
    fn after() {}`;
  expect(await inlineTestsIn(text)).toEqual([
    "Fake",
    "Fake.calls",
    "Fake.new",
    "helper",
    "wrapped",
    "Cart.sample",
    "outer",
    "outer.inner",
  ]);
});

test("a comment, a string, a name or another condition makes none", async () => {
  const text = `
    // #[test]
    fn commented() {}
    const TEXT: &str = "
    #[test]
    "; fn quoted() {}
    mod tests { fn named() {} }
    #[cfg(not(test))] fn negated() {}
    #[cfg(any(test, unix))] fn either() {}
    #[cfg(feature = "test")] fn featured() {}
    #[testing] fn other() {}
    #[cfg(test)] mod elsewhere;
    fn next() {}`;
  expect(await inlineTestsIn(text)).toEqual([]);
});

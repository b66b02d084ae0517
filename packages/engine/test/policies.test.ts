import { POLICIES } from "@vital/allocator/results";
import { indexedOnce } from "@vital/testing/workspace";
import { expect, onTestFinished, test } from "vitest";
import { comparePolicies, openEnvironment } from "../src/evaluating.ts";

const { vital, options } = indexedOnce({
  "app/retry.py": `
    def retry_delay(attempt):
        """The delay before a retry."""
        return 2 ** attempt

    def send(request):
        return retry_delay(request.attempt)`,
});
const query = "retry delay";

test("the fragments policy shows each view of an object, where the graph policy merges them and says so", async () => {
  const [merged, unmerged] = await Promise.all(
    ["graph", "fragments"].map((policy) => vital.context({ query, policy, explain: true })),
  );
  const id = "app/retry.py#retry_delay";
  const views = [
    { id, label: "body", lines: [1, 3] },
    { id, label: "signature", lines: [1, 1] },
    { id, label: "doc", lines: [2, 2] },
  ];
  expect(merged.items.filter(({ object }) => object.id === id)).toMatchObject([{ rank: 1, fragments: views }]);
  expect(unmerged.items.filter(({ object }) => object.id === id).map(({ lines }) => lines[0])).toEqual(
    views.map(({ lines }) => lines),
  );
  expect(unmerged.text.match(/def retry_delay/g)).toHaveLength(2);
  expect((await vital.context({ query })).text).toBe(merged.text);
});

test("it keeps to any budget, and takes another retriever's fragments as they came", async () => {
  for (const budget of [1, 30, 60, 90]) {
    const { tokens, items } = await vital.context({ query, policy: "fragments", budget });
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(items.length > 0).toBe(budget > 1);
  }
  const fragments = [6, 3, 3].map((start) => ({ path: "retry.py", start }));
  const { items } = await vital.allocate({ query, fragments, policy: "fragments" });
  expect(items.map(({ lines }) => lines)).toEqual([[[6, 6]], [[3, 3]], [[3, 3]]]);
  await expect(vital.context({ query, policy: "best" })).rejects.toThrow('"policy" must be one of: graph, fragments, ');
});

test("an evaluation measures the very contexts that each policy gives a user", async () => {
  const environment = openEnvironment(options);
  onTestFinished(() => environment.store.close());
  const question = { query, at: "app/retry.py:6" };
  for (const budget of [60, 4096]) {
    const conditions = { retriever: "vital", budget, encoding: "cl100k_base", policies: [...POLICIES] };
    const { contexts } = await comparePolicies(question, conditions, environment);
    expect(contexts).toEqual(
      await Promise.all(POLICIES.map((policy) => vital.context({ ...question, budget, policy }))),
    );
  }
});

// Measures each corpus with the weights that ship.
import { prepareCorpora } from "./corpus.ts";
import { describe, meanRecall, measure, type Recall } from "./measure.ts";

const results: Recall[] = [];
for (const corpus of prepareCorpora()) {
  const result = await measure(corpus);
  results.push(result);
  console.log(`${corpus.name}, ${corpus.tasks.length} tasks: ${describe(result)}`);
}
console.log(`mean: ${describe(meanRecall(results))}`);

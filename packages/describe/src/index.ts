export { describeHits, describeShown } from "./look-ups.ts";
export { describeProvenance } from "./provenance.ts";
export { describeCalls, describeImpact, describeNeighbours, describePath } from "./walks.ts";
export { asides, counted, grouped, linesText } from "./words.ts";

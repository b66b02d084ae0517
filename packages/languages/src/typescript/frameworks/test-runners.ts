// The words of Jest, Vitest, Mocha, Jasmine, Playwright, AVA, tape, node:test and Deno.
import { type Framework, from, identity, likeArgument } from "./framework.ts";

export const BLOCKS: ReadonlySet<string> = new Set(
  "describe context suite it test specify bench xdescribe fdescribe xcontext xit fit xtest".split(" "),
);

export const HOOKS: ReadonlySet<string> = new Set(
  "beforeEach afterEach beforeAll afterAll before after setup teardown suiteSetup suiteTeardown".split(" "),
);

/** These are taken for a runner's only in a suite, or as globals. */
export const COMMON_WORDS: ReadonlySet<string> = new Set(["context", "setup", "teardown"]);

/** Blocks that are members of something else: of a global, or of the context that a test is given. */
export const GLOBAL_BLOCKS: ReadonlySet<string> = new Set(["Deno.test", "Deno.bench", "QUnit.test", "QUnit.module"]);
export const SUBTESTS: ReadonlySet<string> = new Set(["test", "step"]);

/** Members of a block's function that take a title or a callback, and declare no test. */
export const SETTINGS: ReadonlySet<string> = new Set(["extend", "use", "configure", "step", "slow"]);

export const testRunners: Framework = {
  types: {
    [`jasmine:SpyObj ${from("jest vitest @jest/globals", "Mocked MockedObject")} @golevelup/ts-jest:DeepMocked`]:
      likeArgument,
  },
  values: { [from("jest vitest @jest/globals", "mocked")]: identity },
};

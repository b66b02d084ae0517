// Pest's blocks are tests with names.
import { testTitle } from "../../facts/test-titles.ts";
import { Variable } from "../../facts/variable.ts";
import { TEST_PATH } from "../../profiles/test-paths.ts";
import { argumentsOf, wordOf } from "../syntax.ts";
import type { Framework } from "./framework.ts";

export const pest: Framework = {
  calls: {
    "describe it test"(call, scope): boolean {
      const [name, body] = argumentsOf(call);
      const isTest = call.type === "function_call_expression" && TEST_PATH.test(scope.file.path.toLowerCase());
      if (!isTest || !name?.type.endsWith("string") || !body?.type.endsWith("_function")) return false;
      const title = testTitle(wordOf(name)?.text ?? name.text.slice(1, -1));
      if (!title) return false;
      const site = { whole: call, name, signatureEnd: body.field("body")?.start };
      scope.enter("block", scope.declare(title, "test", site, new Variable())).visit(call.field("arguments"));
      return true;
    },
  },
};

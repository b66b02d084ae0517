import { terminal } from "@vital/testing/command";
import { edgesOf } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const U = "package x; public class U { public static void f() {} }\n";
const pom = (name, rest = "") => `<project><artifactId>${name}</artifactId>${rest}</project>`;

test("the bundled command can load the parsers that only some manifests need", async () => {
  const { run, vital } = terminal({
    "r/pnpm-workspace.yaml": "packages: [examples/*]\n",
    "r/examples/kit/package.json": '{ "name": "kit" }',
    "r/examples/kit/index.js": "export function f() {}\n",
    "r/a.js": 'import { f } from "kit";\nf();\n',
    "r/app/pom.xml": pom("app", "<dependencies><dependency><artifactId>new</artifactId></dependency></dependencies>"),
    "r/app/A.java": "class A { void g() { x.U.f(); } }\n",
    "r/aged/U.java": U,
    "r/new/pom.xml": pom("new"),
    "r/new/U.java": U,
  });
  expect(await run(["index", "r"])).toMatchObject({ status: 0 });
  expect((await edgesOf(vital)).filter((edge) => edge.includes(" calls "))).toEqual([
    "r/a.js#<module> calls r/examples/kit/index.js#f",
    "r/app/A.java#A.g() calls r/new/U.java#U.f()",
  ]);
});

import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const TOOLS = ["Saw", "Drill", "File", "Plane"].map((name) => `class ${name}:\n    def use(self): pass\n`).join("");

const fixture = (name, tool, options = "") => `@pytest.fixture${options}\ndef ${name}(): return tools.${tool}()\n`;
const source = (...parts) => `import pytest, tools\n${parts.join("")}`;
const uses = (name, parameter) => `def ${name}(${parameter}): ${parameter}.use()\n`;

/** For each test, the tools that it calls and the fixtures that it has an edge to. */
async function testsOf(files) {
  const { edges } = await graphOf({ "r/tools.py": TOOLS, ...files });
  const found = {};
  for (const { from, to, kind } of edges) {
    const name = /[#.](test_\w+)$/.exec(from)?.[1];
    if (!name || kind === "contains") continue;
    found[name] = [...(found[name] ?? []), to.replace(/^r\/(tools.py#)?/, "")].sort();
  }
  return found;
}

test("the nearest fixture of a name is meant", async () => {
  const found = await testsOf({
    "r/conftest.py": source(fixture("tool", "Saw"), fixture("spare", "Plane")),
    "r/test_top.py": uses("test_top", "tool"),
    "r/a/conftest.py": source("from app import spare\n", fixture("tool", "Drill")),
    "r/a/b/test_deep.py": uses("test_deep", "tool") + uses("test_far", "spare"),
    "r/c/test_beside.py": uses("test_beside", "tool") + uses("test_unknown", "tmp_path"),
    "r/a/test_own.py": source(
      fixture("tool", "File"),
      uses("test_own", "tool"),
      "class Base:\n    @pytest.fixture\n    def tool(self): return tools.Plane()\n",
      "class TestIt(Base):\n    def test_inherited(self, tool): tool.use()\n",
    ),
    "r/health.py": uses("test_connection", "tool"),
  });
  expect(found).toEqual({
    test_top: ["Saw.use", "conftest.py#tool"],
    test_deep: ["Drill.use", "a/conftest.py#tool"],
    test_far: ["Plane.use", "conftest.py#spare"],
    test_beside: ["Saw.use", "conftest.py#tool"],
    test_own: ["File.use", "a/test_own.py#tool"],
    test_inherited: ["Plane.use", "a/test_own.py#Base.tool"],
  });
});

test("fixtures come through imports, wildcards and plugins, and may be renamed", async () => {
  const found = await testsOf({
    "r/kit/named.py": source(fixture("saw", "Saw"), fixture("plane", "Plane")),
    "r/kit/starred.py": source(fixture("make_drill", "Drill", '(name="drill")')),
    "r/kit/plugin.py": source(fixture("file", "File")),
    "r/conftest.py":
      'from kit.named import saw\nfrom kit.starred import *\npytest_plugins = ["pytester", "kit.plugin"]',
    "r/test_a.py": ["saw", "drill", "make_drill", "file", "plane"].map((name) => uses(`test_${name}`, name)).join(""),
    "r/test_b.py": `from kit.named import plane\n${uses("test_imported", "plane")}`,
  });
  expect(found).toEqual({
    test_saw: ["Saw.use", "kit/named.py#saw"],
    test_drill: ["Drill.use", "kit/starred.py#make_drill"],
    test_file: ["File.use", "kit/plugin.py#file"],
    test_imported: ["Plane.use", "kit/named.py#plane"],
  });
});

test("a fixture may yield, be asynchronous, make things, or pass on the one that it overrides", async () => {
  const found = await testsOf({
    "r/conftest.py": source(fixture("tool", "Saw")),
    "r/a/conftest.py": source("@pytest.fixture\ndef tool(tool): return tool\n"),
    "r/a/test_a.py": `
      import pytest_asyncio, tools
      from pytest import fixture
      @fixture
      def tool(tool): yield tool
      @fixture
      def loose() -> tools.File: yield open_one()
      @pytest_asyncio.fixture
      async def drill(): yield tools.Drill()
      @fixture
      def make():
          def build(): return tools.Plane()
          return build
      def test_override(tool): tool.use()
      def test_loose(loose): loose.use()
      async def test_async(drill): drill.use()
      def test_factory(make): make().use()
      def test_late(request): request.getfixturevalue("drill").use()`,
  });
  expect(found).toEqual({
    test_override: ["Saw.use", "a/test_a.py#tool"],
    test_loose: ["File.use", "a/test_a.py#loose"],
    test_async: ["Drill.use", "a/test_a.py#drill"],
    test_factory: ["Plane.use", "a/test_a.py#make", "a/test_a.py#make.build"],
    test_late: ["Drill.use", "a/test_a.py#drill"],
  });
});

test("a parameter that a mark, a patch or a default fills in is no fixture", async () => {
  const found = await testsOf({
    "r/conftest.py": source(fixture("tool", "Saw")),
    "r/test_a.py": `
      import pytest
      from unittest import mock
      @pytest.mark.parametrize("size, tool", [])
      def test_marked(size, tool): tool.use()
      @pytest.mark.parametrize(("tool",), [])
      class TestAll:
          @pytest.mark.slow
          def test_in_class(self, tool): tool.use()
      @mock.patch("os.sep")
      def test_patched(tool): tool.use()
      def test_default(tool=None): tool.use()
      @pytest.mark.parametrize("tool", [], indirect=["tool"])
      def test_indirect(tool): tool.use()`,
  });
  expect(found).toEqual({ test_indirect: ["Saw.use", "conftest.py#tool"] });
});

test("a test depends on the fixtures that marks and autouse give it", async () => {
  const found = await testsOf({
    "r/conftest.py": source(fixture("saw", "Saw"), fixture("drill", "Drill")),
    "r/a/conftest.py": source(fixture("always", "File", "(autouse=True)")),
    "r/a/test_a.py": source(fixture("here", "File", "(autouse=True)"), "def test_automatic(): pass\n"),
    "r/test_b.py": `
      import pytest
      pytestmark = [pytest.mark.usefixtures("saw")]
      def test_module(): pass
      @pytest.mark.usefixtures("drill")
      class TestIt:
          def test_class(self): pass`,
  });
  expect(found).toEqual({
    test_automatic: ["a/conftest.py#always", "a/test_a.py#here"],
    test_module: ["conftest.py#saw"],
    test_class: ["conftest.py#drill", "conftest.py#saw"],
  });
});

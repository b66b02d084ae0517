import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/a.py": source });

check(
  "type arguments reach a generic's members, through bases and aliases",
  one(`
    from typing import Generic, TypeVar
    T = TypeVar("T")
    class User:
        def save(self): pass
    class Repo(Generic[T]):
        def get(self) -> T: ...
    class Users(Repo[User]): pass
    ByName = dict[str, User]
    def first(items: list[T]) -> T: ...
    def direct(repo: Repo[User]): repo.get().save()
    def inherited(users: Users): users.get().save()
    def inferred(users: "list[User]"): first(users).save()
    def aliased(users: ByName):
        for name, user in users.items(): user.save(), name.save()
    def keyed(users: dict[User, str]): users["a"].save()`),
  [
    "direct > Repo.get",
    "direct > User.save",
    "inherited > Repo.get",
    "inherited > User.save",
    "inferred > first",
    "inferred > User.save",
    "aliased > User.save",
  ],
);

check(
  "a method that returns its receiver keeps the subclass",
  one(`
    class Query:
        def clone(self): return self.__class__()
        @classmethod
        def create(cls): return cls()
    class Sorted(Query):
        def order(self): pass
    def chained(query: Sorted): query.clone().order()
    def created(): Sorted.create().order()
    def plain(query: Query): query.clone().order()`),
  [
    "Query.clone > Query",
    "Query.create > Query",
    "chained > Query.clone",
    "chained > Sorted.order",
    "created > Query.create",
    "created > Sorted.order",
    "plain > Query.clone",
  ],
);

check(
  "isinstance narrows a name only where it has passed",
  one(`
    class Leaf:
        def fall(self): pass
    def inside(node):
        if isinstance(node, Leaf) and node.ready: node.fall()
    def after(self):
        if not isinstance(self.node, Leaf): return
        self.node.fall()
    def otherwise(node):
        if isinstance(node, Leaf): pass
        else: node.fall()
    def replaced(node, other):
        if isinstance(node, Leaf):
            node = other
            node.fall()
    def matched(node):
        match node:
            case Leaf(): node.fall()`),
  ["inside > Leaf.fall", "after > Leaf.fall", "matched > Leaf.fall"],
);

check(
  "lambdas, tuples, generators, context managers and descriptors pass their types on",
  one(`
    from contextlib import contextmanager
    from typing import Callable
    class Job:
        def run(self): pass
    class Lazy:
        def __get__(self, owner, kind) -> Job: ...
    class Host:
        job = Lazy()
    def each(action: Callable[[Job], None]): pass
    def pair(): return 1, Job()
    @contextmanager
    def opened(): yield Job()
    def callback(): each(lambda job: job.run())
    def key(jobs: list[Job]): sorted(jobs, key=lambda job: job.run())
    def unpacked():
        count, job = pair()
        job.run()
    def wrong_half():
        count, job = pair()
        count.run()
    def managed():
        with opened() as job: job.run()
    def described(host: Host): host.job.run()`),
  [
    "Host.job > Lazy",
    "pair > Job",
    "opened > Job",
    "callback > each",
    "callback > Job.run",
    "key > Job.run",
    "unpacked > pair",
    "unpacked > Job.run",
    "wrong_half > pair",
    "managed > opened",
    "managed > Job.run",
    "described > Job.run",
  ],
);

check(
  "a decorator is called where the function is declared",
  one(`
    def route(path): pass
    @route("/")
    def home(): pass`),
  ["<module> > route"],
  ["home references route"],
);

for (const [manifest, text] of [
  ["pyproject.toml", '[tool.setuptools.packages.find]\nwhere = ["python"]\n'],
  ["pyproject.toml", '[tool.poetry]\npackages = [{ include = "lib", from = "python" }]\n'],
  ["pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["python/shop"]\n'],
  ["setup.cfg", "[options]\npackage_dir =\n    =python\n"],
  ["setup.py", 'setup(package_dir={"": "python"})\n'],
]) {
  check(
    `${manifest} says where its packages are: ${text.split("\n")[0]}`,
    {
      [`core/${manifest}`]: text,
      "core/python/shop/__init__.py": "def buy(): pass\n",
      "app/pyproject.toml": "[half written",
      "app/main.py": "import shop\ndef run(): shop.buy()\n",
    },
    ["app/main.py#run > core/python/shop/__init__.py#buy"],
  );
}

check(
  "repos may each hold a part of a namespace package",
  {
    "pay/src/acme/pay/__init__.py": "def charge(): pass\n",
    "mail/src/acme/mail/__init__.py": "def send(): pass\n",
    "app/main.py": "import acme.pay\nfrom acme import mail\ndef run(): acme.pay.charge(), mail.send()\n",
  },
  ["app/main.py#run > pay/src/acme/pay/__init__.py#charge", "app/main.py#run > mail/src/acme/mail/__init__.py#send"],
);

check(
  "operators, named tuples and subscripted classes have types",
  one(`
    from typing import NamedTuple
    class Color:
        def __add__(self, other) -> "Color": ...
        def blend(self): pass
    class Cell(NamedTuple):
        text: str
        color: Color
    class Box[T]:
        item: T
    def added(color: Color): (color + 1).blend()
    def unpacked(cells: list[Cell]):
        for text, color in cells: color.blend()
    def subscripted(): Box[Color]().item.blend()`),
  ["added > Color.blend", "unpacked > Color.blend", "subscripted > Box", "subscripted > Color.blend"],
);

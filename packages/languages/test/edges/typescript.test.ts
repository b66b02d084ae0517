import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/a.tsx": source });

check(
  "a callback's parameters are typed by where it is written",
  one(`
    class Job { run() {} }
    type Task = (job: Job) => void;
    interface Options { onDone?: Task; hooks: { before(job: Job): void } }
    class Queue { constructor(task: Task) {} }
    function each(task: Task) {}
    function configure(options: Options) {}
    function bound(task: (this: Job) => void) {}
    const List = (props: { onPick: Task }) => null;
    function argument() { each((job) => job.run()); }
    function constructed() { new Queue((job) => job.run()); }
    function option() { configure({ hooks: { before(job) { job.run(); } } }); }
    function returned(): () => Task { return () => (job) => job.run(); }
    const annotated: Task = (job) => job.run();
    function receiver() { bound(function () { this.run(); }); }
    function attribute() { return <List onPick={(job) => job.run()} />; }
    function untyped(later) { later((job) => job.run()); }`),
  [
    "argument > each",
    "constructed > Queue",
    "option > configure",
    "receiver > bound",
    "attribute > List",
    ...["argument", "constructed", "option", "returned", "annotated", "receiver", "attribute"].map(
      (caller) => `${caller} > Job.run`,
    ),
  ],
);

check(
  "type arguments are written, inherited, or inferred from arguments and from the expected result",
  one(`
    class Job { run() {} owner(): User {} }
    class User { greet() {} }
    interface Step<T, R> { (source: Box<T>): Box<R> }
    class Box<T> {
      constructor(public value: T) {}
      pipe<A>(first: Step<T, A>): Box<A>;
      pipe<A, B>(first: Step<T, A>, second: Step<A, B>): Box<B>;
      pipe(...steps) {}
    }
    class Jobs extends Box<Job> {}
    declare function map<T, R>(project: (value: T) => R): Step<T, R>;
    declare function load<T = User>(): Promise<T>;
    function inherited(jobs: Jobs) { jobs.value.run(); }
    function inferred(job: Job) { new Box(job).value.run(); }
    async function written() { (await load<Job>()).run(); }
    function byDefault() { load().then((user) => user.greet()); }
    function piped(jobs: Jobs) { jobs.pipe(map((job) => job.owner()), map((user) => user.greet())); }`),
  [
    "inherited > Job.run",
    "inferred > Box",
    "inferred > Job.run",
    "written > load",
    "written > Job.run",
    "byDefault > load",
    "byDefault > User.greet",
    "piped > Box.pipe",
    "piped > map",
    "piped > Job.owner",
    "piped > User.greet",
  ],
);

check(
  "an overload's result follows its arguments",
  one(`
    class One { close() {} }
    class Many { close() {} }
    function open(name: string): One;
    function open(names: string[]): Many;
    function open(first: string, second: string): Many;
    function open(...names) {}
    function text() { open("a").close(); }
    function list() { open(["a"]).close(); }
    function two() { open("a", "b").close(); }`),
  ["text > open", "text > One.close", "list > open", "list > Many.close", "two > open", "two > Many.close"],
);

check(
  "values pass through collections, tuples, spreads and hooks",
  one(`
    import { useState } from "react";
    class Job { run() {} get() {} }
    function mapped(jobs: Map<string, Job[]>) { jobs.get("a")?.filter(Boolean).map((job) => [job])[0][0].run(); }
    function entries(jobs: Record<string, Job>) { for (const [, job] of Object.entries(jobs)) job.run(); }
    function keys(jobs: Map<string, Job>) { for (const [name] of jobs) name.run(); }
    function spread(options: { job: Job }) { ({ ...options, size: 1 }).job.run(); }
    function looked(job: { all: Job[] }["all"][number], count: number) { count - job!.run(); }
    function hook(job: Job) { const [state] = useState(() => job); state.run(); }`),
  ["mapped", "entries", "spread", "looked", "hook"].map((caller) => `${caller} > Job.run`),
);

check(
  "instanceof and guards narrow; `this` results and mixins keep the subclass",
  one(`
    class Base { self(): this { return this; } }
    class Leaf extends Base { fall() {} }
    const Timed = <T,>(Parent: T) => class extends Parent { time() {} };
    class Mixed extends Timed(Leaf) {}
    declare function isLeaf(node: unknown): node is Leaf;
    declare function isFine(node: unknown): boolean;
    function tested(node: Base) { if (node instanceof Leaf) node.fall(); }
    function failed(node: Base) { if (!(node instanceof Leaf)) node.fall(); }
    function guarded(node: unknown) { if (!isLeaf(node)) return; node.fall(); }
    function unchanged(node: Leaf) { if (isFine(node)) node.fall(); }
    function fluent(node: Leaf) { node.self().fall(); }
    function mixed(node: Mixed) { node.fall(); }`),
  [
    "Mixed > Timed",
    "guarded > isLeaf",
    "unchanged > isFine",
    "fluent > Base.self",
    ...["tested", "guarded", "unchanged", "fluent", "mixed"].map((caller) => `${caller} > Leaf.fall`),
  ],
);

check(
  "types that refer to themselves end",
  one(`
    type Tree<T> = { left: Tree<Tree<T>>; value: T } | Tree<T[]>;
    interface Loop<T extends Loop<T>> extends Loop<Loop<T>> { (next: Loop<T>): Loop<T> }
    declare function walk<A extends B, B extends A>(tree: Tree<A>, loop: Loop<B>): A;
    const a = { ...b, ...c }, b = { ...a, ...c }, c = { ...a, ...b };
    a.absent();
    function run(tree: Tree<number>, loop: Loop<any>) { walk(tree, loop(loop)).left.value.absent(); }`),
  ["run > walk"],
);

check(
  "a field is called only under its own name; a symbol names a member",
  one(`
    const hidden = Symbol();
    interface Options { onDone: () => void; [hidden]: Options }
    function direct(options: Options) { options[hidden].onDone(); }
    function unpacked({ onDone }: Options) { onDone(); }
    function renamed({ onDone: finish }: Options) { finish(); }`),
  ["direct > Options.onDone", "unpacked > Options.onDone"],
  ["renamed references Options.onDone"],
);

check(
  "paths, extends and relative imports may lead to a repo beside this one",
  {
    "config/package.json": '{ "name": "@acme/config" }',
    "config/tsconfig.json":
      // biome-ignore lint/suspicious/noTemplateCurlyInString: tsconfig's own placeholder
      '{ "compilerOptions": { "paths": { "~/*": ["${configDir}/lib/*"], "kit": ["../kit/src"] } } }',
    "kit/src/index.ts": "export function make() {}\nexport function draw() {}\n",
    "app/tsconfig.json": '{ "extends": "@acme/config" }',
    "app/lib/dates.ts": "export function today() {}\n",
    "app/main.ts": `
      import { today } from "~/dates";
      import { make } from "kit";
      import { draw } from "../../libraries/kit/src/index.js";
      import { absent } from "../elsewhere/lib/dates";
      function run() { today(); make(); draw(); absent(); }`,
  },
  ["app/lib/dates.ts#today", "kit/src/index.ts#make", "kit/src/index.ts#draw"].map(
    (callee) => `app/main.ts#run > ${callee}`,
  ),
);

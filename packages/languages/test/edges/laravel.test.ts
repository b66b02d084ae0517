import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const USES = [
  "Database\\Eloquent\\{Model, Builder, Collection}",
  "Database\\Eloquent\\Relations\\{HasMany, BelongsTo}",
  "Database\\Eloquent\\Factories\\{Factory, HasFactory}",
  "Foundation\\Auth\\User as Authenticatable",
  "Foundation\\Bus\\Dispatchable",
  "Support\\Facades\\{App, Facade, Route}",
].map((name) => `use Illuminate\\${name};`);
const file = (source, namespace = "App\\Models") => `<?php namespace ${namespace}; ${USES.join(" ")}${source}`;
const one = (source) => ({ "r/a.php": file(source) });
const short = (id) => id.slice(id.indexOf("#") + 1);
const to = (callee, callers) => callers.split(" ").map((caller) => `${caller} > ${callee}`);

async function usesIn(files) {
  const { edges } = await graphOf(files);
  return edges
    .filter(({ kind, lines }) => kind === "references" && lines)
    .map(({ from, to, lines, writes = [] }) => `${short(from)} ${short(to)} ${lines} / ${writes}`)
    .sort();
}

check(
  "a container gives the class that it is asked for, or what a string was bound to",
  one(`
    class Mailer { function send() {} }
    class Decoy { function send() {} }
    function register($app) { $app->singleton("mail", fn (): Mailer => build()); }
    function a() { app(Mailer::class)->send(); }
    function b() { resolve(Mailer::class)->send(); }
    function c() { App::make(Mailer::class)->send(); }
    function d($container) { $container->get(Mailer::class)->send(); }
    function e() { app()->make("mail")->send(); }
    function f($cache) { $cache->get(Mailer::class)->send(); }`),
  to("Mailer.send", "a b c d e"),
);

check(
  "finders, builders, collections and scopes",
  one(`
    class Decoy { function ship() {} function scopeLate($query) {} }
    class Order extends Model {
      function scopeLate(Builder $query): void { $query->unpaid(); }
      #[Scope] protected function unpaid(Builder $query): void {}
      function ship() {}
      function delete() {}
    }
    function a() { Order::findOrFail(1)->ship(); }
    function b() { Order::whereCode(1)->late()->unpaid()->first()?->ship(); }
    function c() { foreach (Order::query()->latest()->get() as $order) $order->ship(); }
    function d() { Order::all()->filter(fn ($order) => $order->ship()); }
    function e() { Order::when(true, fn (Builder $query) => $query->late())->delete(); }
    function f(): Builder { return Order::query()->scopes("late"); }
    function g() { f()->get()->each->ship(); }
    /** @param Collection<int, Order> $all */
    function h(Collection $all) { $all->first()->ship(); }`),
  [
    ...to("Order.ship", "a b c d g h"),
    ...to("Order.scopeLate", "b e f"),
    ...to("Order.unpaid", "b Order.scopeLate"),
    "g > f",
  ],
);

check(
  "a relation is a method and a property, and so is an accessor",
  one(`
    class Author extends Authenticatable {
      function greet() {}
      function posts(): HasMany { return $this->hasMany(Post::class)->latest(); }
      function getBestPostAttribute(): Post {}
    }
    trait Owned { function author(): BelongsTo { return $this->belongsTo(Author::class); } }
    class Post extends Model {
      use Owned;
      function greet() {}
    }
    function a(Post $post) { $post->author->greet(); }
    function b(Author $author) { $author->posts()->create([])->greet(); }
    function c(Author $author) { foreach ($author->posts as $post) $post->greet(); }
    function d(Author $author) { $author->best_post->greet(); }
    function e($request) { $request->user()->greet(); }
    function f(Post $post) { $post->author()->first()->greet(); }
    function g() { Post::with("author.posts"); }`),
  [
    ...to("Author.greet", "a e f"),
    ...to("Post.greet", "b c d"),
    ...to("Author.posts", "b c"),
    ...to("Owned.author", "a f"),
    "d > Author.getBestPostAttribute",
  ],
  ["g references Owned.author"],
);

check(
  "a factory has its states, and makes its model",
  {
    "r/m.php": file("class User extends Model { use HasFactory; function ban() {} }"),
    "r/f.php": file(
      "class UserFactory extends Factory { function admin() { return $this->state([]); } }",
      "Database\\Factories",
    ),
    "r/t.php": file("function a() { User::factory()->admin()->create()->ban(); }"),
  },
  ["r/t.php#a > r/f.php#UserFactory.admin", "r/t.php#a > r/m.php#User.ban"],
);

check(
  "facades, `@mixin`, `@method`, and a trait's calls of its class",
  one(`
    class Ledger { function post(): Entry {} }
    class Entry { use Audited; function undo() {} }
    trait Audited { function audit() { $this->undo(); } }
    class Decoy { function undo() {} function post() {} }
    /** @method static Entry post() */
    class Books extends Facade { protected static function getFacadeAccessor() { return Ledger::class; } }
    /** @mixin Entry */
    class Resource extends \\Library\\Base { function show() { $this->undo(); } }
    /** @method Entry magic(int $a, int $b) */
    class Proxy {}
    function a() { Books::post()->undo(); }
    function b(Proxy $proxy) { $proxy->magic(1, 2)->undo(); }`),
  ["a > Ledger.post", ...to("Entry.undo", "a b Resource.show Audited.audit")],
);

check(
  "callables, invokable classes, jobs and routes",
  one(`
    class Act { function __invoke() {} function index() {} function show() {} function store() {} }
    class Job { use Dispatchable; function __construct() {} function handle() {} }
    class Sorter {
      function by() {}
      function sort($all) { usort($all, [$this, "by"]); }
      function data(Act $act) { return [[$act, "show"]]; }
    }
    function a(Act $act) { $act(); }
    function b() { Job::dispatch(1); }
    function c() { dispatch(new Job()); }
    function d() { Route::get("/", [Act::class, "show"]); }
    function e() { Route::middleware("a")->post("/", Act::class); }
    function f() { Route::apiResource("a", Act::class)->except(["show", "store"]); }
    function g() { Route::controller(Act::class)->group(function () { Route::post("/", "store"); }); }`),
  [
    ...to("Act.__invoke", "a e"),
    ...to("Job.handle", "b c"),
    ...["b > Job.__construct", "c > Job", "d > Act.show", "f > Act.index", "g > Act.store", "Sorter.sort > Sorter.by"],
  ],
);

check(
  "Doctrine's repositories and collections",
  one(`
    use Doctrine\\Bundle\\DoctrineBundle\\Repository\\ServiceEntityRepository;
    #[ORM\\Entity(repositoryClass: Users::class)]
    class User {
      #[ORM\\OneToMany(targetEntity: Tag::class)]
      private $tags;
      function ban() { foreach ($this->tags as $tag) $tag->ban(); }
    }
    class Tag { function ban() {} }
    class Users extends ServiceEntityRepository {
      function __construct($registry) { parent::__construct($registry, User::class); }
      function active() {}
    }
    function a($em) { $em->getRepository(User::class)->active(); }
    function b($em) { $em->getRepository(Tag::class)->findOneBy([])->ban(); }
    function c(Users $users) { $users->findOneByEmail("a")->ban(); }
    function d($em) { $em->find(User::class, 1)->ban(); }`),
  ["a > Users.active", ...to("Tag.ban", "b User.ban"), ...to("User.ban", "c d")],
);

test("a call that may be the project's is unresolved, whatever the base", async () => {
  const { unresolved } = await graphOf(
    one(`
    class Page extends \\Library\\Base { function a() { $this->step(); $this->assertTrue(true); } }
    function b(Builder $query, \\Library\\Tool $tool) { Page::open(); $query->where(1)->late(); $tool->run(); }`),
  );
  expect(unresolved.map(({ name }) => name).sort()).toEqual(["late", "open", "step"]);
});

test("a field's uses have their lines, and its writes are told apart", async () => {
  const files = one(`
    class Point {
      public array $all = [];
      function __construct(public int $x) {}
      function move($to) {
        $this->x++;
        $this->all[$this->x] = 1;
        [$this->x] = $to;
      }
    }
    /** @property string $title */
    class Post extends Model { function setTitleAttribute($title) {} }
    function make() {
      new Point(x: 1);
      $post = Post::create(["title" => "a"]);
      $post->title = "b";
      return $post->title;
    }`);
  expect(await usesIn(files)).toEqual([
    "Point.__construct Point.x 4 / 4",
    "Point.move Point.all 7 / 7",
    "Point.move Point.x 6,7,8 / 6,8",
    "make Point.x 14 / 14",
    "make Post.title 15,16,17 / 15,16",
  ]);
  const { edges } = await graphOf(files);
  expect(edges.find(({ kind, to }) => kind === "calls" && to.endsWith("setTitleAttribute")).lines).toEqual([15, 16]);
});

check(
  "Pest's blocks are tests with names",
  {
    "r/tests/a.php": file(`
      class Cart { function total() {} }
      beforeEach(function () { $this->cart = new Cart(); });
      describe("a  cart", function () {
        it('isn\\'t full', fn () => $this->cart->total())->skip();
      });`),
  },
  ["<module> > Cart", "a cart.isn't full > Cart.total"],
);

check(
  "a pipe calls its function, and a promoted parameter's hook has its calls",
  one(`
    function clean() {}
    function a($text) { return $text |> clean(...); }
    function b() { return clean(...); }
    class Name { function __construct(public string $text { set => clean($value); }) {} }`),
  to("clean", "a Name.text"),
);

check(
  "an array's entry has its own type, and a facade has a global name",
  one(`
    class A { function go() {} }
    class B { function go() {} }
    class Front extends Facade { protected static function getFacadeAccessor() { return B::class; } }
    function data(A $a, B $b, $other) { return ["a" => $a, "b" => $b, "other" => $other]; }
    function b() { data()["b"]->go(); }
    function other() { data()["other"]->go(); }
    function aliased() { \\Front::go(); }`),
  [...to("data", "b other"), ...to("B.go", "b aliased")],
);

import { checkLinks } from "@vital/testing/check-edges";

const php = (files) => Object.fromEntries(Object.entries(files).map(([path, code]) => [path, `<?php\n${code}`]));

const controller = (name, methods) => `class ${name} { ${methods.replace(/\w+/g, "public function $&() {}")} }`;

const laravelApp = php({
  "l/app/Http/Controllers/All.php": `namespace App\\Http\\Controllers;
    ${controller("Photos", "index store show update destroy edit")} ${controller("Ping", "__invoke")}`,
  "l/app/Http/Controllers/Admin/Users.php": `namespace App\\Http\\Controllers\\Admin; ${controller("Users", "ban")}`,
  "l/bootstrap/app.php": `return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php')->create();`,
  "l/routes/web.php": `
    Route::get('/', function () { return view('home'); })->name('home');
    Route::group(['prefix' => 'admin', 'as' => 'admin.', 'namespace' => 'Admin'], function () {
      Route::post('users/{id}/ban', ['uses' => 'Users@ban', 'as' => 'ban']);
      Route::get('help', fn () => view('help', []));
      require __DIR__ . '/files.php';
    });`,
  "l/routes/files.php": `Route::any('files/{path}', \\App\\Http\\Controllers\\Ping::class)->where('path', '.*')->name('files');`,
  "l/routes/api.php": `
    use App\\Http\\Controllers\\{Photos, Ping};
    use Illuminate\\Support\\Facades\\Route;
    Route::middleware('auth')->prefix('v1')->name('v1.')->group(function () {
      Route::apiResource('albums.photos', Photos::class)->except('update', 'destroy')->shallow();
      Route::controller(Photos::class)->group(function () { Route::match(['put', 'patch'], 'cover', 'update'); });
      Route::middleware('can')->group(fn () => Route::delete('cover', [Photos::class, 'destroy']));
    });`,
});

checkLinks(
  "Laravel's groups, resources and files",
  laravelApp,
  [],
  [
    "GET / > GET /",
    "POST /admin/users/{id}/ban > Users.ban",
    "GET /admin/help > GET /help",
    "ANY /admin/files/{*path} > Ping.__invoke",
    "GET /api/v1/albums/{album}/photos > Photos.index",
    "POST /api/v1/albums/{album}/photos > Photos.store",
    "GET /api/v1/photos/{photo} > Photos.show",
    "PUT /api/v1/cover > Photos.update",
    "PATCH /api/v1/cover > Photos.update",
    "DELETE /api/v1/cover > Photos.destroy",
  ],
);

checkLinks(
  "Laravel's and Pest's tests ask by path or by name",
  {
    ...laravelApp,
    ...php({
      "l/tests/PhotosTest.php": `
        class PhotosTest extends TestCase {
          function getAs($user, $uri) { return $this->actingAs($user)->json('GET', $uri); }
          function lists() { $this->getAs(1, "api/v1/albums/{$album->id}/photos"); }
          function shows() { $this->actingAs($user)->get(route('v1.photos.show', 1))->json('data'); }
          function bans() { $this->post(route('admin.ban', 1)); }
          function drops() { $this->call('DELETE', '/api/v1/cover'); }
          function stubs() { Http::fake(['/api/v1/cover' => 1]); $this->get('mailer'); $list->get('admin/help'); }
        }`,
      "l/tests/pest.php": `it('covers', function () { putJson('/api/v1/cover'); });`,
    }),
  },
  [
    "PhotosTest.lists > GET /api/v1/albums/{album}/photos > Photos.index",
    "PhotosTest.shows > GET /api/v1/photos/{photo} > Photos.show",
    "PhotosTest.bans > POST /admin/users/{id}/ban > Users.ban",
    "PhotosTest.drops > DELETE /api/v1/cover > Photos.destroy",
    "covers > PUT /api/v1/cover > Photos.update",
  ],
);

checkLinks(
  "a provider, and Lumen",
  php({
    "l/app/Http/Controllers/All.php": `namespace App\\Http\\Controllers; ${controller("Photos", "index")}`,
    "l/app/Providers/RouteServiceProvider.php": `
      namespace App\\Providers;
      use Illuminate\\Support\\Facades\\Route;
      class RouteServiceProvider { function boot() { $this->routes(function () { Route::prefix('api')->group(base_path('routes/api.php')); }); } }`,
    "l/routes/api.php": `$router->group(['prefix' => 'v2'], function () use ($router) { $router->get('photos', 'Photos@index'); });`,
  }),
  [],
  ["GET /api/v2/photos > Photos.index"],
);

checkLinks(
  "Symfony's attributes and annotations, under the prefixes of their class and folder",
  {
    "s/config/routes.yaml": `
      pages: { resource: ../src/, type: attribute, prefix: /site }
      api:
        resource: { path: ../src/Api/, namespace: App\\Api }
        prefix: /api`,
    ...php({
      "s/src/Api/Posts.php": `
        use Symfony\\Component\\Routing\\Attribute\\Route;
        use FOS\\RestBundle\\Controller\\Annotations as Rest;
        use OpenApi\\Attributes as OA;
        #[Route('/posts', name: 'posts_')]
        class Posts {
          #[Route(methods: ['GET'], name: 'list')] function list() {}
          #[Route(path: '/{id<\\d+>}.{_format}', methods: 'PUT')] function edit() {}
          #[OA\\Post(summary: 'a')] #[Rest\\Delete('/{id}')] function drop() {}
        }
        #[Route('/ping')] class Ping { function __invoke() {} }`,
      "s/src/Old.php": `
        use Symfony\\Component\\Routing\\Annotation\\Route;
        /** @Route("/old") */
        class Old {
          /**
           * Not a @Route("/prose").
           * @Route(
           *   "/{path}", name="old", methods={"GET", "POST"},
           *   requirements={"path"=".+"}
           * )
           * @Route("/broken"
           */
          function show() {}
        }`,
      "s/tests/PostsTest.php": `
        class PostsTest extends WebTestCase {
          function edits() { $client = static::createClient(); $client->jsonRequest('PUT', '/api/posts/1'); }
          function lists() { $this->client->request('GET', $this->urlGenerator->generate('posts_list')); }
        }`,
    }),
  },
  ["PostsTest.edits > PUT /api/posts/{id} > Posts.edit", "PostsTest.lists > GET /api/posts > Posts.list"],
  [
    "GET /api/posts > Posts.list",
    "PUT /api/posts/{id} > Posts.edit",
    "DELETE /api/posts/{id} > Posts.drop",
    "ANY /api/ping > Ping.__invoke",
    "GET /site/old/{*path} > Old.show",
    "POST /site/old/{*path} > Old.show",
  ],
);

checkLinks(
  "Slim's groups and actions",
  php({
    "s/src/Actions.php": `${controller("Show", "__invoke")} ${controller("Users", "edit drop")}`,
    "s/app/routes.php": `
      use Slim\\App;
      use Slim\\Interfaces\\RouteCollectorProxyInterface as Group;
      return function (App $app) {
        $app->post('/quote', function ($request) { return $this->get('view'); });
        $app->group('/users', function (Group $group) {
          $group->get('[/{id}]', Show::class)->setName('user');
          $group->map(['PUT', 'PATCH'], '/{id}', Users::class . ':edit');
        });
        $app->group('/old', function () { $this->delete('/{id}', 'Users:drop'); });
      };`,
  }),
  [],
  [
    "POST /quote > POST /quote",
    "GET /users/{id} > Show.__invoke",
    "PUT /users/{id} > Users.edit",
    "PATCH /users/{id} > Users.edit",
    "DELETE /old/{id} > Users.drop",
  ],
);

checkLinks(
  "Symfony's routes in YAML",
  {
    "s/config/routes.yaml": `
      shop: { resource: routes/shop.yml, prefix: /shop, name_prefix: shop_ }
      old: { resource: "@AppBundle/Resources/config/routing.yml", prefix: /old }
      library: { path: /doc, controller: Some\\Controller\\Doc::show }`,
    "s/config/routes/shop.yml": `
      cart: { path: /cart, controller: App\\Controller\\CartController::show, methods: GET|PUT }`,
    "s/src/AppBundle/Resources/config/routing.yml": `
      home: { path: /home, defaults: { _controller: "AppBundle:Cart:show" } }`,
    ...php({
      "s/src/Controller/CartController.php": controller("CartController", "show unrouted"),
      "s/src/AppBundle/Controller/CartController.php": controller("CartController", "showAction"),
      "s/tests/CartTest.php": `
        class CartTest {
          function request($url, $method = 'GET') { $this->client->request($method, '/' . ltrim($url, '/')); }
          function fills() { $this->request('/shop/cart', Request::METHOD_PUT); }
          function shows() { $this->client->request('GET', $this->generateUrl('shop_cart')); }
        }`,
    }),
  },
  ["CartTest.fills > PUT /shop/cart > CartController.show", "CartTest.shows > GET /shop/cart > CartController.show"],
  [
    "GET /shop/cart > CartController.show",
    "PUT /shop/cart > CartController.show",
    "ANY /old/home > CartController.showAction",
  ],
);

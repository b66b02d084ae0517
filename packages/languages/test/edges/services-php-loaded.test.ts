import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "the closure that a file of Slim's routes returns has the prefix of the group that loads it",
  {
    "app/config/routes.php": `<?php
      use Slim\\App;
      use Slim\\Routing\\RouteCollectorProxy;
      return function (App $app) {
        $app->get('/health', function () {});
        $app->group('/api', function (RouteCollectorProxy $group) {
          (require __DIR__ . '/routes/users.php')($group);
        });
      };`,
    "app/config/routes/users.php": `<?php
      use Slim\\Routing\\RouteCollectorProxy;
      return function (RouteCollectorProxy $group) {
        $group->group('/users', function (RouteCollectorProxy $group) {
          $group->get('/{id}', function () {});
        });
      };`,
  },
  [],
  ["GET /health > GET /health", "GET /api/users/{id} > GET /{id}"],
);

checkLinks(
  "Symfony's name for all controllers takes a prefix, and a function may be named from the root",
  {
    "app/config/routes.yaml": `
      controllers:
        resource: routing.controllers
        prefix: /{_locale}`,
    "app/src/Controller/BlogController.php": `<?php
      namespace App\\Controller;
      use Symfony\\Component\\Routing\\Attribute\\Route;
      class BlogController {
        #[Route('/posts/{slug}', methods: ['GET'])]
        public function show() {}
      }`,
    "app/tests/BlogTest.php": `<?php
      namespace App\\Tests;
      use Symfony\\Bundle\\FrameworkBundle\\Test\\WebTestCase;
      class BlogTest extends WebTestCase {
        public function testShow() {
          $client = static::createClient();
          $client->request('GET', \\sprintf('/en/posts/%s', $this->slug));
        }
      }`,
  },
  ["BlogTest.testShow > GET /{_locale}/posts/{slug} > BlogController.show"],
);

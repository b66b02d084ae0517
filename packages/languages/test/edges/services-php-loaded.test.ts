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

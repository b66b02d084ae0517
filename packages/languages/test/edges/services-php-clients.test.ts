import { checkLinks } from "@vital/testing/check-edges";

const php = (files) => Object.fromEntries(Object.entries(files).map(([path, code]) => [path, `<?php\n${code}`]));

const server = php({
  "api/routes/web.php": `
    Route::get('/api/users', fn () => 1);
    Route::post('/api/users', fn () => 1);
    Route::delete('/api/users/{id}', fn () => 1);`,
});

const [LIST, ADD, REMOVE] = ["GET /api/users", "POST /api/users", "DELETE /api/users/{id}"].map(
  (title) => `${title} > ${title}`,
);

checkLinks(
  "Guzzle, with a base URI that a rooted path replaces",
  {
    ...server,
    ...php({
      "web/Users.php": `
        use GuzzleHttp\\Client as Guzzle;
        use GuzzleHttp\\Psr7\\Request;
        class Users {
          private const PATH = 'users';
          private $http;
          function __construct() { $this->http = new Guzzle(['base_uri' => 'http://api/api/']); }
          private function request($method, $path) { return $this->http->request($method, $path); }
          function list() { return $this->http->get('/api/users'); }
          function add() { return $this->http->send(new Request('POST', self::PATH)); }
          function remove($id) { return $this->request('DELETE', sprintf('users/%d', $id)); }
          function outside() { return (new Guzzle(['base_uri' => 'https://example.com']))->get('/api/users'); }
        }`,
    }),
  },
  [`Users.list > ${LIST}`, `Users.add > ${ADD}`, `Users.remove > ${REMOVE}`],
);

checkLinks(
  "Laravel's Http, with settings and macros",
  {
    ...server,
    ...php({
      "web/config/services.php": `return ['users' => ['url' => env('USERS_URL', 'http://api/api')], 'other' => ['url' => 'https://example.com/api']];`,
      "web/app/calls.php": `
        use Illuminate\\Support\\Facades\\Http;
        function boot() { Http::macro('users', fn () => Http::baseUrl('http://api/api')->acceptJson()); }
        function all() { return Http::get(config('services.users.url') . '/users')->json('users'); }
        function add() { return Http::withToken('a')->baseUrl(config('services.users.url'))->post('users'); }
        function remove($id) { return Http::users()->delete("/users/$id"); }
        function outside() { return Http::get(config('services.other.url') . '/users'); }`,
    }),
  },
  [`all > ${LIST}`, `add > ${ADD}`, `remove > ${REMOVE}`],
);

checkLinks(
  "Symfony's HttpClient, curl and streams",
  {
    ...server,
    "web/config/packages/framework.yaml": `
      framework:
        http_client:
          scoped_clients:
            users.client: { base_uri: "http://api/api/" }
            other.client: { base_uri: "https://example.com/api/" }`,
    ...php({
      "web/src/calls.php": `
        use Symfony\\Contracts\\HttpClient\\HttpClientInterface;
        class Users {
          function __construct(private HttpClientInterface $usersClient, private HttpClientInterface $otherClient) {}
          function list() { return $this->usersClient->request('GET', 'users'); }
          function outside() { return $this->otherClient->request('GET', 'users'); }
        }
        function add() {
          $ch = curl_init();
          curl_setopt($ch, CURLOPT_URL, getenv('API') . '/api/users');
          curl_setopt($ch, CURLOPT_POST, true);
          return curl_exec($ch);
        }
        function remove($id) {
          $ch = curl_init("http://api/api/users/$id");
          curl_setopt_array($ch, [CURLOPT_CUSTOMREQUEST => 'DELETE']);
          return curl_exec($ch);
        }
        function stream() { return file_get_contents('http://api/api/users', false, stream_context_create(['http' => ['method' => 'POST']])); }
        function file() { return file_get_contents(__DIR__ . '/api/users'); }`,
    }),
  },
  [`Users.list > ${LIST}`, `add > ${ADD}`, `remove > ${REMOVE}`, `stream > ${ADD}`],
);

checkLinks(
  "topics",
  php({
    "in/workers.php": `
      use Symfony\\Component\\Messenger\\Attribute\\AsMessageHandler;
      class Worker {
        function start($channel) {
          $channel->queue_bind('audit', 'events', 'user.*');
          $channel->basic_consume('audit', '', false, true, false, false, [$this, 'audit']);
        }
        function audit() {}
      }
      function poll() { $reader = new \\RdKafka\\KafkaConsumer($conf); $reader->subscribe(['orders']); }
      function chat() { Redis::subscribe(['news'], function () { echo 1; }); }
      class SendMail {}
      #[AsMessageHandler] class Mailer { function __invoke(SendMail $mail) {} }`,
    "out/send.php": `
      use Symfony\\Component\\Messenger\\MessageBusInterface;
      function event($channel) { $channel->basic_publish($message, 'events', 'user.made'); }
      function direct($channel) { $channel->basic_publish($message, '', 'audit'); }
      function order($producer) { $topic = $producer->newTopic('orders'); $topic->produce(0, 0, ''); }
      function say($redis) { $redis->publish('news', ''); }
      function astray($redis) { $redis->publish('orders', ''); }
      class SendMail {}
      function mail(MessageBusInterface $bus) { $bus->dispatch(new SendMail()); }`,
  }),
  [
    "event > audit > Worker.audit",
    "direct > audit > Worker.audit",
    "order > orders > poll",
    "say > news > chat",
    "mail > SendMail > Mailer.__invoke",
  ],
);

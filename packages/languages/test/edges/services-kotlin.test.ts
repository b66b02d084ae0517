import { checkLinks } from "@vital/testing/check-edges";

const ktor = {
  "stock/App.kt": `
    package app
    import io.ktor.server.application.*
    import io.ktor.server.auth.*
    import io.ktor.server.routing.*
    const val API = "/api"
    fun Application.module() {
      routing {
        get("health") { call.respondHtml { head { title() } } }
        route("$API/v1") {
          authenticate("jwt") { items() }
          articles()
        }
      }
    }`,
  "stock/Items.kt": `
    package app
    import io.ktor.server.routing.*
    fun Route.items() = route("/items") {
      get { cache.get("/other") { load() } }
      post { add() }
      route("{id}") { edits() }
    }
    fun Route.edits() {
      delete { drop() }
      route("/name", HttpMethod.Put) { handle { rename() } }
    }`,
  "stock/Articles.kt": `
    package app
    import io.ktor.resources.Resource
    import io.ktor.server.resources.*
    import io.ktor.server.routing.Route
    @Resource("/articles")
    class Articles {
      @Resource("{id}")
      class Id(val parent: Articles = Articles(), val id: Long)
    }
    fun Route.articles() {
      get<Articles.Id> { article -> }
    }`,
};

const [ALL, ADD, DROP, RENAME, ARTICLE] = [
  "GET /api/v1/items > items.GET /items",
  "POST /api/v1/items > items.POST /items",
  "DELETE /api/v1/items/{id} > edits.DELETE /",
  "PUT /api/v1/items/{id}/name > edits.ANY /name",
  "GET /api/v1/articles/{id} > articles.GET Articles.Id",
];

checkLinks(
  "Ktor's routes nest across files",
  ktor,
  [],
  ["GET /health > module.GET /health", ALL, ADD, DROP, RENAME, ARTICLE],
);

checkLinks(
  "Ktor's client and its test host",
  {
    ...ktor,
    "web/Api.kt": `
      import io.ktor.client.*
      import io.ktor.client.plugins.*
      import io.ktor.client.request.*
      class Api(private val baseUrl: String, private val given: HttpClient) {
        private val own = HttpClient(CIO) { defaultRequest { url("http://stock/api/v1/") } }
        suspend fun all() = own.get("items").body<List<String>>()
        suspend fun add() { given.post { url("$baseUrl/api/v1/items") } }
        suspend fun drop(id: Int) = own.request("items/\${id}") { method = HttpMethod.Delete }
        suspend fun outside() = given.get("https://example.com/api/v1/items")
      }`,
    "stock/src/test/kotlin/AppTest.kt": `
      import io.ktor.client.request.*
      import io.ktor.server.testing.*
      class AppTest {
        fun rename() = testApplication { client.put("/api/v1/items/1/name") { setBody("a") } }
        fun old() = withTestApplication { handleRequest(HttpMethod.Get, "/api/v1/articles/1") }
      }`,
  },
  [
    `Api.all > ${ALL}`,
    `Api.add > ${ADD}`,
    `Api.drop > ${DROP}`,
    `AppTest.rename > ${RENAME}`,
    `AppTest.old > ${ARTICLE}`,
  ],
);

checkLinks(
  "Java's frameworks in Kotlin",
  {
    "stock/Stock.kt": `
      import org.springframework.web.bind.annotation.*
      import org.springframework.web.reactive.function.server.coRouter
      @RestController
      @RequestMapping(value = [Stock.ROOT])
      class Stock {
        @GetMapping("/{id}") fun one(@PathVariable id: Int) = 1
        @RequestMapping(method = [RequestMethod.POST]) fun add() {}
        companion object { const val ROOT = "/items" }
      }
      class Handler { fun all(request: Any) {} }
      fun routes(handler: Handler) = coRouter {
        "/v2".nest {
          accept(JSON).nest { GET("/items", handler::all) }
          DELETE("/items/{id}") { ok() }
        }
      }`,
    "stock/src/test/kotlin/StockTest.kt": `
      import org.springframework.test.web.servlet.*
      class StockTest(val mockMvc: MockMvc) { fun adds() { mockMvc.post("/items") { content = "" }.andExpect { } } }`,
    "web/src/main/resources/application.yml": "depot: http://stock",
    "web/Api.kt": `
      import org.springframework.beans.factory.annotation.Value
      import org.springframework.web.reactive.function.client.WebClient
      import retrofit2.http.DELETE
      class Api(@Value("\\\${depot}") where: String) {
        private val web = WebClient.create(where)
        private val items by lazy { "/v2/items" }
        fun one(id: Int) = web.get().uri("/items/$id").retrieve()
        fun all() = web.get().uri { it.path(items).build() }.retrieve()
      }
      interface Remote { @DELETE("v2/items/{id}") suspend fun drop(id: Int) }`,
  },
  [
    "StockTest.adds > POST /items > Stock.add",
    "Api.one > GET /items/{id} > Stock.one",
    "Api.all > GET /v2/items > Handler.all",
    "Remote.drop > DELETE /v2/items/{id} > routes.DELETE /items/{id}",
  ],
);

checkLinks(
  "a consumer subscribes in a scope function",
  {
    "a/Out.kt": `
      import org.springframework.kafka.core.KafkaTemplate
      class Out(private val template: KafkaTemplate<String, String>) { fun send() { template.send("orders", "text") } }`,
    "b/Main.kt": `
      import org.apache.kafka.clients.consumer.KafkaConsumer
      val topic = System.getenv("TOPIC") ?: "orders"
      fun main() { val consumer = KafkaConsumer<String, String>(props).apply { subscribe(listOf(topic)) } }`,
  },
  ["Out.send > orders > main"],
);

checkLinks(
  "a declaration at the top level keeps its annotations",
  {
    "a/Api.kt": `
      import org.springframework.kafka.annotation.KafkaListener
      import org.springframework.web.bind.annotation.*
      @RequestMapping("/a")
      object Api {
        @GetMapping fun all() = 1
      }
      @KafkaListener(topics = ["orders"])
      fun listen() {
        println()
      }
      class Other {}`,
  },
  [],
  ["GET /a > Api.all", "orders > listen"],
);

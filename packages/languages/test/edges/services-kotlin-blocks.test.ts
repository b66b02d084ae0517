import { checkLinks } from "@vital/testing/check-edges";

const server = (name) => `
  import org.springframework.web.bind.annotation.*;
  @RestController class ${name} {
    @GetMapping("/") void root() {}
    @GetMapping("/items") void all() {}
    @PostMapping("/items") void add() {}
    @GetMapping("/items/{id}") void one() {}
  }`;

checkLinks(
  "a Ktor request whose block builds its URL",
  {
    "stock/Stock.java": server("Stock"),
    "cart/Cart.java": server("Cart"),
    "app/Api.kt": `
      import io.ktor.client.*
      import io.ktor.client.request.*
      import io.ktor.http.*
      class Api(private val client: HttpClient) {
        suspend fun appended(id: String) = client.get("http://stock/items") { url { appendPathSegments(id) } }
        suspend fun queried() = client.get("http://stock/items") { url { parameters.append("a", "b") } }
        suspend fun taken() = client.get {
          url {
            takeFrom("http://stock/")
            path("items")
          }
        }
        suspend fun extended() = client.post { at("items") }
        suspend fun assigned() = client.get { below("items") }
        private fun HttpRequestBuilder.at(path: String) { url("http://stock/$path") }
        private fun HttpRequestBuilder.below(path: String) {
          url {
            takeFrom("http://stock/")
            encodedPath = path
          }
        }
      }`,
  },
  [
    "Api.appended > GET /items/{id} > Stock.one()",
    "Api.queried > GET /items > Stock.all()",
    "Api.taken > GET /items > Stock.all()",
    "Api.extended > POST /items > Stock.add()",
    "Api.assigned > GET /items > Stock.all()",
  ],
);

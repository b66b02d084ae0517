import { checkLinks } from "@vital/testing/check-edges";

const controller = (name) => `
  package ${name.toLowerCase()};
  import org.springframework.web.bind.annotation.*;
  @RestController @RequestMapping("/api/items")
  class ${name} {
    @GetMapping void all() {}
    @PostMapping void add() {}
    @GetMapping("/{id}") void one() {}
    @PutMapping("/{id}") void save() {}
    @DeleteMapping("/{id}") void drop() {}
  }`;

/** A request that loses its host reaches both. */
const servers = { "stock/Stock.java": controller("Stock"), "cart/Cart.java": controller("Cart") };

const ENDPOINTS = {
  all: "GET /api/items",
  add: "POST /api/items",
  one: "GET /api/items/{id}",
  save: "PUT /api/items/{id}",
  drop: "DELETE /api/items/{id}",
};

/** Each caller is named after the handler that it must reach. */
function check(name, files, callers) {
  const links = callers.split(" ").map((caller) => {
    const [, handler] = /\.(all|add|one|save|drop)/.exec(caller);
    return `${caller} > ${ENDPOINTS[handler]} > Stock.${handler}()`;
  });
  checkLinks(name, { ...servers, ...files }, links);
}

check(
  "RestTemplate, with each way to build a URL",
  {
    "web/src/main/resources/application.yml": "remote:\n  address: http://stock:8080",
    "web/C.java": `
      import java.net.URI;
      import org.springframework.beans.factory.annotation.Value;
      import org.springframework.http.*;
      import org.springframework.web.client.RestTemplate;
      import org.springframework.web.util.UriComponentsBuilder;
      class C {
        private RestTemplate rest;
        @Value("\${remote.address}") private String where;
        void all() { var found = rest.getForObject(where + "/api/items?x={x}", Map.class, 1); found.put("api/items/1", 1); }
        void add() { rest.postForEntity(String.format("%s/api/%s", where, "items"), null, Void.class); }
        void one(int id) {
          var builder = UriComponentsBuilder.fromHttpUrl(where).path("/api");
          builder.pathSegment("items", "{id}").queryParam("a", 1);
          rest.exchange(builder.build().toUri(), HttpMethod.GET, null, String.class);
        }
        void save(int id) {
          StringBuilder url = new StringBuilder(where);
          url.append("/api/items/").append(id);
          rest.put(url.toString(), null);
        }
        void drop(int id) { send(HttpMethod.DELETE, "/items/%d".formatted(id)); }
        void send(HttpMethod method, String path) { rest.exchange(where + "/api" + path, method, null, Void.class); }
        void add2() { rest.exchange(RequestEntity.post(URI.create(where + "/api/items")).body(1), Void.class); }
        void outside() { rest.getForObject("https://example.com/api/items", String.class); }
      }`,
  },
  "C.all() C.add() C.one(int) C.save(int) C.drop(int) C.add2()",
);

check(
  "WebClient and RestClient take their base from a constructor, a bean or a class of settings",
  {
    "web/src/main/resources/application.properties": "remote.depot.base-url=http://stock/api",
    "web/Remote.java": `
      import org.springframework.boot.context.properties.ConfigurationProperties;
      @ConfigurationProperties(prefix = "remote") record Remote(Depot depot) { record Depot(String baseUrl) {} }`,
    "web/Beans.java": `
      import org.springframework.context.annotation.Bean;
      import org.springframework.web.client.RestClient;
      class Beans {
        @Bean RestClient first(Remote remote) { return RestClient.builder().baseUrl(remote.depot().baseUrl()).build(); }
        @Bean RestClient second() { return RestClient.create("http://cart/api"); }
      }`,
    "web/C.java": `
      import org.springframework.beans.factory.annotation.*;
      import org.springframework.web.client.RestClient;
      import org.springframework.web.reactive.function.client.WebClient;
      class C {
        private final WebClient web;
        private RestClient first;
        @Qualifier("first") private RestClient other;
        private WebClient.Builder builder;
        C(WebClient.Builder given, @Value("\${unset:http://stock}") String url) { this.web = given.baseUrl(url + "/api/items").build(); }
        void all() { web.get().retrieve().bodyToMono(List.class).block().get(0); }
        void one() { web.get().uri(b -> b.path("/{id}").queryParam("a", 1).build(1)).retrieve(); }
        void add() { first.post().uri("/items").body(1).retrieve(); }
        void save() { other.method(HttpMethod.PUT).uri("/items/{id}", 1).retrieve(); }
        void drop() { builder.build().delete().uri("http://stock/api/items/{id}", 1).retrieve(); }
      }`,
  },
  "C.all() C.one() C.add() C.save() C.drop()",
);

check(
  "the JDK's clients, OkHttp, Apache's and JAX-RS's",
  {
    "web/A.java": `
      import java.net.*;
      import java.net.http.HttpRequest;
      class A {
        static final String ITEMS = "http://stock/api/items";
        void all() throws Exception { new URL(ITEMS).openStream(); }
        void add() { HttpRequest.newBuilder().uri(URI.create(ITEMS)).header("a", "b").POST(null).build(); }
        void drop() throws Exception {
          HttpURLConnection link = (HttpURLConnection) new URL(ITEMS + "/1").openConnection();
          link.setRequestMethod("DELETE");
        }
        void save() { prepare("/1").method("PUT", null).build(); }
        HttpRequest.Builder prepare(String path) { return HttpRequest.newBuilder(URI.create(ITEMS + path)); }
      }`,
    "web/B.java": `
      import okhttp3.HttpUrl;
      import okhttp3.Request;
      import org.apache.http.client.methods.HttpDelete;
      import jakarta.ws.rs.client.ClientBuilder;
      class B {
        void one(String id) { new Request.Builder().url(HttpUrl.parse(A.ITEMS).newBuilder().addPathSegment(id).build()).build(); }
        void add() { Request.Builder builder = new Request.Builder().url(A.ITEMS); builder.post(null); builder.build(); }
        void drop() { new HttpDelete(A.ITEMS + "/1"); }
        void save() { ClientBuilder.newClient().target(A.ITEMS).path("{id}").resolveTemplate("id", 1).request().put(null); }
      }`,
  },
  "A.all() A.add() A.drop() A.save() B.one(String) B.add() B.drop() B.save()",
);

check(
  "the method of a declarative client is the caller",
  {
    "web/src/main/resources/application.properties": "quarkus.rest-client.depot.url=http://stock/api",
    "web/A.java": `
      import org.springframework.web.client.RestClient;
      import org.springframework.web.client.support.RestClientAdapter;
      import org.springframework.web.service.annotation.*;
      import org.springframework.web.service.invoker.HttpServiceProxyFactory;
      @HttpExchange("/items") interface A { @GetExchange void all(); }
      class MakesA {
        A make() {
          var adapter = RestClientAdapter.create(RestClient.create("http://stock/api"));
          return HttpServiceProxyFactory.builderFor(adapter).build().createClient(A.class);
        }
      }`,
    "web/B.java": `
      import retrofit2.Retrofit;
      import retrofit2.http.*;
      interface B { @POST("items") void add(); @GET("/api/items/{id}") void one(@Path("id") int id); }
      class MakesB { B make() { return new Retrofit.Builder().baseUrl("http://stock/api/").build().create(B.class); } }`,
    "web/C.java": `
      import jakarta.ws.rs.*;
      import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
      @Path("/items") @RegisterRestClient(configKey = "depot") interface C { @PUT @Path("/{id}") void save(); }`,
    "web/D.java": `
      import feign.*;
      interface D { @RequestLine("DELETE /api/items/{id}") void drop(); }
      class MakesD { D make() { return Feign.builder().decoder(null).target(D.class, "http://stock"); } }`,
  },
  "A.all() B.add() B.one(int) C.save() D.drop()",
);

check(
  "a generated SDK",
  {
    "stock/sdk/Api.java": `
      class Api {
        private ApiClient apiClient;
        void one(Long id) {
          String localVarPath = "/api/items/{id}".replace("{" + "id" + "}", apiClient.escapeString(id.toString()));
          apiClient.buildCall(null, localVarPath, "GET", null);
        }
        void add() { apiClient.invokeAPI("/api/items", HttpMethod.POST, null); }
      }`,
  },
  "Api.one(Long) Api.add()",
);

check(
  "test clients call their own application, and mocks call nothing",
  {
    "stock/src/test/java/ATest.java": `
      import static com.github.tomakehurst.wiremock.client.WireMock.put;
      import static com.github.tomakehurst.wiremock.client.WireMock.stubFor;
      import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
      import org.mockito.Mock;
      import org.springframework.boot.test.web.client.TestRestTemplate;
      import org.springframework.test.web.reactive.server.WebTestClient;
      import org.springframework.test.web.servlet.MockMvc;
      import org.springframework.web.client.RestTemplate;
      class ATest {
        MockMvc mvc;
        WebTestClient web;
        TestRestTemplate rest;
        @Mock RestTemplate fake;
        void all() { mvc.perform(get("/api/items").param("a", "b")).andExpect(null); }
        void add() { web.post().uri("/api/items").exchange().expectStatus().isOk(); }
        void drop() { rest.delete("/api/items/{id}", 1); }
        void stubs() {
          stubFor(put("/api/items/1"));
          when(fake.getForObject("http://stock/api/items", String.class)).thenReturn("");
          java.nio.file.Paths.get("/api/items");
        }
      }`,
    "stock/src/test/java/BTest.java": `
      import static io.restassured.RestAssured.*;
      class BTest {
        void save() { given().body("a").when().put("/api/items/{id}", 1).then().extract().jsonPath().get("api/items"); }
        void one() { get("/api/items/1").then(); }
      }`,
  },
  "ATest.all() ATest.add() ATest.drop() BTest.save() BTest.one()",
);

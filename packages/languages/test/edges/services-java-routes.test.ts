import { checkLinks } from "@vital/testing/check-edges";

const WEB = "import org.springframework.web.bind.annotation.*;";

const serves = (name, files, endpoints) => checkLinks(name, files, [], endpoints);

serves(
  "Spring joins a context path, a class's mapping and a method's",
  {
    "shop/src/main/resources/application.yml": "server:\n  servlet.context-path: /shop\napi.root: /v2",
    "shop/Paths.java": `package a; public interface Paths { String API = "/api"; String ITEMS = API + "/items"; }`,
    "shop/Items.java": `
      package a;
      ${WEB}
      import static a.Paths.ITEMS;
      @RestController @RequestMapping(ITEMS)
      class Items {
        static final String ONE = "/{id:\\\\d+}";
        @GetMapping void all() {}
        @GetMapping(value = { ONE, "/by-name/{name}" }, produces = "application/json") void one() {}
        @RequestMapping(path = "bulk", method = { RequestMethod.PUT, RequestMethod.POST }) void bulk() {}
        @RequestMapping("/any") void any() {}
        @AnonymousDeleteMapping("/{id}") void remove() {}
        void helper() {}
      }`,
    "shop/Pages.java": `
      package a;
      import org.springframework.stereotype.Controller;
      import org.springframework.web.bind.annotation.PostMapping;
      @Controller("pages") class Pages { @PostMapping("\${api.root}/pages") void add() {} }`,
  },
  [
    "GET /shop/api/items > Items.all()",
    "GET /shop/api/items/{id} > Items.one()",
    "GET /shop/api/items/by-name/{name} > Items.one()",
    "PUT /shop/api/items/bulk > Items.bulk()",
    "POST /shop/api/items/bulk > Items.bulk()",
    "ANY /shop/api/items/any > Items.any()",
    "DELETE /shop/api/items/{id} > Items.remove()",
    "POST /shop/v2/pages > Pages.add()",
  ],
);

checkLinks(
  "a controller serves an interface's mappings, and a Feign client requests them",
  {
    "stock/StockApi.java": `
      package api;
      ${WEB}
      public interface StockApi {
        @GetMapping("/stock/{id}") int count(int id);
        @DeleteMapping("/stock") default void clear() {}
      }`,
    "stock/BaseController.java": `
      package a;
      ${WEB}
      abstract class BaseController { @GetMapping("/ping") void ping() {} }`,
    "stock/Stock.java": `
      package a;
      import api.StockApi;
      ${WEB}
      @RestController @RequestMapping("/v1")
      class Stock extends BaseController implements StockApi {
        public int count(int id) { return 0; }
        public int count() { return 0; }
      }`,
    "cart/Remote.java": `
      package b;
      import org.springframework.cloud.openfeign.FeignClient;
      ${WEB}
      @FeignClient(name = "stock", url = "\${stock.url}", path = "/v1")
      interface Remote extends api.StockApi { @RequestMapping("/ping") void ping(); }
      class RemoteService implements Remote { public void ping() {} }
      @FeignClient(name = "weather", url = "https://weather.example.com")
      interface Weather { @GetMapping("/v1/ping") void ping(); }`,
  },
  [
    "Remote > GET /v1/stock/{id} > Stock.count(int)",
    "Remote > DELETE /v1/stock > StockApi.clear()",
    "Remote.ping() > GET /v1/ping > BaseController.ping()",
  ],
  [
    "GET /v1/stock/{id} > Stock.count(int)",
    "DELETE /v1/stock > StockApi.clear()",
    "GET /v1/ping > BaseController.ping()",
  ],
);

serves(
  "JAX-RS has an application's path, sub-resources and annotated interfaces",
  {
    "app/App.java": `package a; import jakarta.ws.rs.ApplicationPath; @ApplicationPath("rest") class App {}`,
    "app/Users.java": `
      package a;
      import jakarta.ws.rs.*;
      @Path("users") class Users {
        @GET void all() {}
        @Path("{id : [0-9]+}") @PUT void save() {}
        @Path("{id}/keys") Keys keys() { return null; }
      }
      class Keys { @DELETE @Path("/{key}") void drop() {} }
      @Path("/teams") interface Teams { @POST void add(String name); }`,
    "app/TeamsResource.java": "package a; class TeamsResource implements Teams { public void add(String name) {} }",
  },
  [
    "GET /rest/users > Users.all()",
    "PUT /rest/users/{id} > Users.save()",
    "DELETE /rest/users/{id}/keys/{key} > Keys.drop()",
    "POST /rest/teams > TeamsResource.add(String)",
  ],
);

serves(
  "functional routers nest",
  {
    "app/Routes.java": `
      import org.springframework.web.reactive.function.server.*;
      import static org.springframework.web.reactive.function.server.RequestPredicates.*;
      import static org.springframework.web.reactive.function.server.RouterFunctions.*;
      class Handler { void all(Object r) {} void one(Object r) {} void add(Object r) {} }
      class Routes {
        Object first(Handler handler) {
          return nest(path("/a"), route(GET("/").and(accept(JSON)), handler::all).andRoute(POST("/new").or(PUT("/old")), handler::add));
        }
        Object second(Handler handler) {
          return RouterFunctions.route()
            .path("/b", builder -> builder.GET("/{id}", accept(JSON), handler::one).DELETE("/{id}", request -> null))
            .PUT("/c", handler::add)
            .nest(path("/d"), this::third)
            .build();
        }
        RouterFunction<Object> third() { return route().GET("/e", this::own).build(); }
        void own(Object request) {}
      }`,
  },
  [
    "GET /a > Handler.all(Object)",
    "POST /a/new > Handler.add(Object)",
    "PUT /a/old > Handler.add(Object)",
    "GET /b/{id} > Handler.one(Object)",
    "DELETE /b/{id} > Routes.second(Handler).DELETE /{id}",
    "PUT /c > Handler.add(Object)",
    "GET /d/e > Routes.own(Object)",
  ],
);

serves(
  "Micronaut, servlets and Spring Data REST",
  {
    "app/Books.java": `
      import io.micronaut.http.annotation.*;
      @Controller("/books") class Books { @Get("/{id}{?full}") void one() {} @Post void add() {} }`,
    "app/Upload.java": `
      import javax.servlet.annotation.WebServlet;
      @WebServlet(urlPatterns = "/upload") class Upload { void doPost() {} void init() {} }`,
    "app/CityRepository.java": `
      import org.springframework.data.rest.core.annotation.*;
      @RepositoryRestResource interface CityRepository { Object findByName(String name); }`,
  },
  [
    "GET /books/{id} > Books.one()",
    "POST /books > Books.add()",
    "POST /upload > Upload.doPost()",
    ...["GET", "POST"].map((method) => `${method} /cities > CityRepository`),
    ...["GET", "PUT", "PATCH", "DELETE"].map((method) => `${method} /cities/{id} > CityRepository`),
    "GET /cities/search/findByName > CityRepository.findByName(String)",
  ],
);

serves(
  "Javalin and Vert.x",
  {
    "one/App.java": `
      import io.javalin.Javalin;
      import static io.javalin.apibuilder.ApiBuilder.*;
      class App {
        static void list(Object ctx) {}
        void main(java.util.Map<String, String> names) {
          var app = Javalin.create();
          app.get("/hello", ctx -> names.get("/no"));
          app.routes(() -> { path("users", () -> { get(App::list); post("{id}", App::list, ADMIN); }); });
        }
      }`,
    "two/Server.java": `
      import io.vertx.ext.web.Router;
      class Server {
        void check(Object ctx) {}
        void show(Object ctx) {}
        void start() {
          Router root = Router.router(vertx), api = Router.router(vertx);
          root.route().handler(this::check);
          api.get("/pets/:id").handler(this::check).handler(this::show);
          api.route(HttpMethod.PUT, "/pets").handler(this::show);
          api.post("/pets").handler(ctx -> {});
          root.route("/api/*").subRouter(api);
        }
      }`,
  },
  [
    "GET /hello > App.main(java.util.Map<String,String>).GET /hello",
    "GET /users > App.list(Object)",
    "POST /users/{id} > App.list(Object)",
    "GET /api/pets/{id} > Server.show(Object)",
    "PUT /api/pets > Server.show(Object)",
    "POST /api/pets > Server.start().POST /pets",
  ],
);

const twoServices = {
  "cart/Cart.java": `${WEB} @RestController class Cart { @GetMapping("/items/{id}") void one() {} }`,
  "stock/Stock.java": `${WEB} @RestController class Stock { @GetMapping("/items/{id}") void one() {} }`,
  "web/page.js": `
    export const viaA = (id) => fetch("/a/b/items/" + id);
    export const viaC = (id) => fetch("/c/" + id);`,
};

const throughGateway = ["viaA > GET /items/{id} > Stock.one()", "viaC > GET /items/{id} > Cart.one()"];

checkLinks(
  "a gateway's routes in code forward requests",
  {
    ...twoServices,
    "gate/Gate.java": `
      import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
      class Gate {
        Object routes(RouteLocatorBuilder builder) {
          return builder.routes()
            .route("one", r -> r.path("/a/b/**").filters(f -> f.retry(3).stripPrefix(2)).uri("lb://stock"))
            .route(r -> r.path("/c/**").filters(f -> f.rewritePath("/c/(?<rest>.*)", "/items/\${rest}")).uri("lb://cart"))
            .build();
        }
      }`,
  },
  throughGateway,
);

checkLinks(
  "Spring Cloud Gateway's configuration forwards requests to a service by its name",
  {
    ...twoServices,
    "stock/src/main/resources/application.properties": "spring.application.name=depot\r\n",
    "gate/src/main/resources/application.yml": `
      spring:
        cloud:
          gateway:
            routes:
              - uri: lb://depot
                predicates: [Path=/a/b/**]
                filters: [StripPrefix=2]
              - uri: http://cart:8080
                predicates: [Path=/c/**]
                filters:
                  - RewritePath=/c/(?<rest>.*), /items/$\\{rest}`,
  },
  throughGateway,
);

checkLinks(
  "Zuul's routes strip their paths",
  {
    ...twoServices,
    "config/gate.yml": `
      zuul:
        routes:
          stock: /a/b/**
          other: { path: /c/**, url: "http://cart/items" }`,
  },
  throughGateway,
);

serves(
  "an OpenAPI description gives the routes of an interface that is not committed",
  {
    "pets/src/main/resources/openapi.yml": `
      openapi: 3.0.1
      paths:
        /pets/{id}:
          parameters: []
          get: { operationId: show-pet }
          delete: { operationId: deletePet }`,
    "pets/Pets.java": `
      import generated.PetsApi;
      ${WEB}
      @RestController @RequestMapping("api") class Pets implements PetsApi { public void showPet() {} void other() {} }
      class PetService implements Store { public void deletePet() {} }`,
  },
  ["GET /api/pets/{id} > Pets.showPet()"],
);

checkLinks(
  "a context path is one service's, and a test of it may leave that out",
  {
    "all/a/pom.xml": "<project><artifactId>a</artifactId></project>",
    "all/a/src/main/resources/application.properties": "server.servlet.context-path=/front",
    "all/a/A.java": `${WEB} @RestController class A { @GetMapping("/items") void all() {} }`,
    "all/a/src/test/java/ATest.java": `
      import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
      class ATest {
        void all() { mvc.perform(get("/items")); }
        void secure() { http.requestMatchers(HttpMethod.GET, "/users"); }
      }`,
    "all/b/pom.xml": "<project><artifactId>b</artifactId></project>",
    "all/b/src/main/resources/application.properties": "server.port=8081",
    "all/b/B.java": `${WEB} @RestController class B { @GetMapping("/users") void all() {} }`,
  },
  ["ATest.all() > GET /front/items > A.all()"],
  ["GET /front/items > A.all()", "GET /users > B.all()"],
);

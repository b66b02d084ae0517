import { checkLinks } from "@vital/testing/check-edges";

const server = (name) => `
  import org.springframework.web.bind.annotation.*;
  @RestController class ${name} {
    @GetMapping("/items") void all() {}
    @PostMapping("/items") void add() {}
    @GetMapping("/items/{id}") void one() {}
  }`;

/** A request that loses its host reaches both. */
const servers = { "stock/Stock.java": server("Stock"), "cart/Cart.java": server("Cart") };

const [ALL, ADD, ONE] = ["GET /items > Stock.all()", "POST /items > Stock.add()", "GET /items/{id} > Stock.one()"];

checkLinks(
  "Java's templates, defaults and registries",
  {
    ...servers,
    "web/C.java": `
      import java.util.Optional;
      import org.springframework.cloud.client.discovery.DiscoveryClient;
      import org.springframework.web.client.RestTemplate;
      import org.springframework.web.util.UriTemplate;
      class C {
        RestTemplate rest;
        DiscoveryClient registry;
        void expanded() { rest.getForObject(new UriTemplate("http://stock/items/{id}").expand(1), String.class); }
        void optional() { rest.getForObject(Optional.ofNullable(System.getenv("A")).orElse("http://stock") + "/items", String.class); }
        void defaulted() { rest.getForObject(System.getenv().getOrDefault("A", "http://stock") + "/items", String.class); }
        void joined() { rest.getForObject(StringUtils.join("http://stock", "/items"), String.class); }
        void found() { rest.getForObject(registry.getInstances("stock").get(0).getUri() + "/items", String.class); }
      }`,
  },
  [`C.expanded() > ${ONE}`, ...["optional", "defaulted", "joined", "found"].map((name) => `C.${name}() > ${ALL}`)],
);

checkLinks(
  "URLs that are built step by step",
  {
    ...servers,
    "a/a.go": `package a
      import ("net/http"; "strings")
      func written() {
        var b strings.Builder
        b.WriteString("http://stock")
        b.WriteString("/items")
        http.Get(b.String())
      }`,
    "b/src/main.rs": `
      use reqwest::{Client, Url};
      async fn pushed(client: &Client, id: &str) {
          let mut url = Url::parse("http://stock").unwrap();
          url.path_segments_mut().unwrap().push("items").push(id);
          client.get(url).send().await;
      }`,
    "c/C.kt": `
      import io.ktor.client.*
      suspend fun appended(client: HttpClient) = client.get(buildString {
        append("http://stock")
        append("/items")
      })`,
    "d/D.cs": `
      class D(HttpClient http) {
        void Assigned() { var url = new UriBuilder("http://stock"); url.Path = "items"; http.GetAsync(url.Uri); }
      }`,
  },
  [`written > ${ALL}`, `pushed > ${ONE}`, `appended > ${ALL}`, `D.Assigned() > ${ALL}`],
);

checkLinks(
  "the older clients of .NET",
  {
    ...servers,
    "web/C.cs": `
      using System.Net;
      class C {
        void Read() { new WebClient().DownloadString("http://stock/items"); }
        void Write() { var request = (HttpWebRequest)WebRequest.Create("http://stock/items"); request.Method = "POST"; }
      }`,
  },
  [`C.Read() > ${ALL}`, `C.Write() > ${ADD}`],
);

checkLinks(
  "web.xml gives resources their prefix",
  {
    "stock/src/main/webapp/WEB-INF/web.xml": `
      <web-app>
        <servlet>
          <servlet-name>rest</servlet-name>
          <servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class>
        </servlet>
        <servlet><servlet-name>files</servlet-name><servlet-class>shop.Files</servlet-class></servlet>
        <!-- <servlet-mapping><servlet-name>rest</servlet-name><url-pattern>/old/*</url-pattern></servlet-mapping> -->
        <servlet-mapping><servlet-name>files</servlet-name><url-pattern>/files/*</url-pattern></servlet-mapping>
        <servlet-mapping><servlet-name>rest</servlet-name><url-pattern>/data/*</url-pattern></servlet-mapping>
      </web-app>`,
    "stock/src/main/java/Items.java": `
      import javax.ws.rs.*;
      @Path("/items") class Items { @GET void all() {} }`,
  },
  [],
  ["GET /data/items > Items.all()"],
);

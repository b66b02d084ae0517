import { checkLinks } from "@vital/testing/check-edges";

const crate = (name: string): Record<string, string> => ({ [`${name}/Cargo.toml`]: `[package]\nname = "${name}"\n` });

const server = {
  ...crate("api"),
  "api/src/pets.rs": `
    use axum::{routing::{self, get}, Router};
    const ONE: &str = "/{id}";
    async fn list() {}
    async fn add() {}
    async fn show() {}
    async fn remove() {}
    pub fn router() -> Router {
      let router = Router::new().route("/", get(list.layer(guard())).post(add));
      router.route(ONE, routing::delete(remove).layer(guard()).get(show)).with_state(())
    }`,
  "api/src/main.rs": `
    mod pets;
    fn app() -> axum::Router {
      let app = axum::Router::new().nest("/pets", pets::router());
      let app = axum::Router::new().nest(concat!("/", "v1"), app);
      app.merge(axum::Router::new().route("/health", axum::routing::get(|| async { "ok" })))
    }`,
};

const [LIST, ADD] = ["GET /v1/pets > list", "POST /v1/pets > add"];
const [SHOW, REMOVE] = ["GET /v1/pets/{id} > show", "DELETE /v1/pets/{id} > remove"];
const ALL = [LIST, ADD, SHOW, REMOVE, "GET /health > app.GET /health"];

checkLinks("axum: chains of methods, and routers that are nested across files", server, [], ALL);

checkLinks(
  "actix-web: attributes, scopes, resources and configuration",
  {
    ...crate("api"),
    "api/src/pets.rs": `
      use actix_web::{get, route, web};
      #[get("/{id}")]
      pub async fn show() {}
      #[route("/any", method = "PUT", method = "PATCH", wrap = "Guard")]
      async fn edit() {}
      async fn list() {}
      async fn add() {}
      pub fn config(cfg: &mut web::ServiceConfig) {
        cfg.service(web::scope("/pets").service(show).service(edit)
          .service(web::resource(["", "/all"]).route(web::get().to(list)).post(add)));
      }`,
    "api/src/main.rs": `
      use actix_web::{web, App, HttpServer};
      mod pets;
      fn main() {
        HttpServer::new(|| App::new().wrap(log())
          .service(web::scope("/v1").configure(pets::config))
          .route("/health", web::get().to(|| async { "ok" })));
      }`,
    "api/tests/pets.rs": `
      use actix_web::test;
      #[actix_web::test]
      async fn adds() { test::TestRequest::post().uri("/v1/pets").to_request(); }`,
  },
  [`adds > ${ADD}`],
  [
    ...[LIST, ADD, SHOW, "GET /v1/pets/all > list", "POST /v1/pets/all > add"],
    ...["PUT /v1/pets/any > edit", "PATCH /v1/pets/any > edit", "GET /health > main.GET /health"],
  ],
);

checkLinks(
  "Rocket's and utoipa's lists of handlers",
  {
    ...crate("api"),
    "api/src/pets.rs": `
      #[get("/<id>?<full>", rank = 2)]
      fn show() {}
      #[post("/", data = "<pet>")]
      pub fn add() {}
      pub fn routes() -> Vec<rocket::Route> { routes![show] }`,
    "api/src/main.rs": `
      use utoipa_axum::{router::OpenApiRouter, routes};
      mod pets;
      #[utoipa::path(delete, path = "/tags/{id}", responses((status = 204)))]
      fn untag() {}
      #[utoipa::path(get, path = "/only/documented")]
      fn documented() {}
      fn main() {
        rocket::build().mount("/v1/pets", pets::routes()).mount("/v1/pets", routes![pets::add]);
        OpenApiRouter::new().routes(routes!(untag));
      }`,
  },
  [],
  [SHOW, ADD, "DELETE /tags/{id} > untag"],
);

checkLinks(
  "clients, with each way to build a URL",
  {
    ...server,
    ...crate("cli"),
    "cli/src/main.rs": `
      use reqwest::{Client, Method, Url};
      use std::env;
      struct Api { client: Client, base: String }
      impl Api {
        fn new(host: &str) -> Self { Self { client: Client::new(), base: format!("{host}/v1") } }
        async fn call(&self, method: Method, path: &str) { self.client.request(method, format!("{}{}", self.base, path)).send().await; }
        async fn remove(&self, id: u32) { self.call(Method::DELETE, &format!("/pets/{id}")).await }
        async fn add(&self) {
          let answer = self.client.post(self.base.clone() + "/pets").send().await.unwrap();
          answer.headers().get("/v1/pets");
        }
      }
      async fn setting() {
        let base = env::var("API").unwrap_or_else(|_| "http://localhost:3000/v1".to_string());
        reqwest::get(format!("{base}/pets/{id}", id = 7)).await;
      }
      fn joined(base: &str) { ureq::get(Url::parse(base).unwrap().join("v1/pets").unwrap().as_str()).call(); }
      fn built(base: &str) { hyper::Request::builder().uri(format!("{0}/v1/pets", base)).method("POST").body(()); }
      fn outside() { awc::Client::new().get("https://pets.example.com/v1/pets").send(); }`,
  },
  [`Api.remove > ${REMOVE}`, `Api.add > ${ADD}`, `setting > ${SHOW}`, `joined > ${LIST}`, `built > ${ADD}`],
);

checkLinks(
  "tests reach their own application, and their fake servers are no part of it",
  {
    ...server,
    "api/src/main.rs": `${server["api/src/main.rs"]}
      #[cfg(test)]
      mod tests {
        use axum::{http::Request, routing::get, Router};
        #[tokio::test]
        async fn lists() { super::app().oneshot(Request::get("/v1/pets").body(()).unwrap()).await; }
        #[tokio::test]
        async fn removes() { axum_test::TestServer::new(super::app()).unwrap().delete("/v1/pets/1").await; }
        #[tokio::test]
        async fn fakes() { Router::new().route("/v1/pets", get(|| async { "" })); }
      }`,
  },
  [`lists > ${LIST}`, `removes > ${REMOVE}`],
  ALL,
);

checkLinks(
  "topics",
  {
    ...crate("bus"),
    "bus/src/kafka.rs": `
      use rdkafka::{consumer::StreamConsumer, producer::FutureRecord};
      fn order() { FutureRecord::to("orders").key("k"); }
      fn bill(consumer: &StreamConsumer) { consumer.subscribe(&["orders"]).unwrap(); }`,
    "bus/src/rabbit.rs": `
      use lapin::Channel;
      async fn pay(channel: Channel) { channel.basic_publish("events", "paid", options, b"", properties).await; }
      async fn audit(channel: Channel) {
        let queue = channel.queue_declare("audit", options, table).await?;
        channel.queue_bind(queue.name().as_str(), "events", "paid", options, table).await?;
        channel.basic_consume(queue.name().as_str(), "tag", options, table).await?;
      }`,
    "bus/src/nats.rs": `
      async fn greet(client: async_nats::Client, name: &str) { client.publish(format!("greet.{name}"), "".into()).await; }
      async fn hear() { async_nats::connect("broker").await?.subscribe("greet.*").await; }`,
    "bus/src/cache.rs": `
      use redis::Commands;
      fn tell(con: &mut redis::Connection) { redis::cmd("PUBLISH").arg("news").arg("orders").query(con); }
      fn decoy(con: &mut redis::Connection) { con.publish("orders", ""); }
      fn read(con: &mut redis::Connection) { con.as_pubsub().subscribe("news"); }`,
  },
  ["order > orders > bill", "pay > audit > audit", "greet > greet.* > hear", "tell > news > read"],
);

import { checkLinks } from "@vital/testing/check-edges";

const client = (...paths) => ({
  "web/main.go": `package main
    import "net/http"
    func ask() { ${paths.map((path) => `http.Get("http://shop${path}")`).join("\n")} }`,
  "shop/go.mod": "module shop",
});

checkLinks(
  "a handler inside a library's struct, an option's neighbour, or go-kit's older server",
  {
    ...client("/struct", "/traced", "/kit"),
    "shop/main.go": `package main
      import (
        "context"
        "net/http"
        kit "github.com/go-kit/kit/transport/http"
        "github.com/acme/tracing"
      )
      func inStruct(w http.ResponseWriter, r *http.Request) {}
      func traced(w http.ResponseWriter, r *http.Request) {}
      func list(ctx context.Context, request any) (any, error) { return nil, nil }
      func decode() {}
      func count(path string, h func(http.ResponseWriter, *http.Request)) {
        http.Handle(path, &tracing.Handler{Handler: http.HandlerFunc(h)})
      }
      func trace(path string, h http.Handler) {
        http.Handle(path, tracing.Middleware(h, tracing.NameFunc(func(r *http.Request) string { return path })))
      }
      func serve(ctx context.Context) {
        count("/struct", inStruct)
        trace("/traced", http.HandlerFunc(traced))
        http.Handle("/kit", kit.NewServer(ctx, list, decode))
      }`,
  },
  ["ask > GET /struct > inStruct", "ask > GET /traced > traced", "ask > GET /kit > list"],
);

checkLinks(
  "an application whose options hold a function whose parameter is named like a later variable",
  {
    ...client("/api/items"),
    "shop/main.go": `package main
      import fiber "github.com/gofiber/fiber/v2"
      func items(c *fiber.Ctx) error { return nil }
      func serve() {
        app := fiber.New(fiber.Config{
          ErrorHandler: func(c *fiber.Ctx, err error) error { return fiber.DefaultErrorHandler(c, err) },
        })
        api := app.Group("/api")
        api.Get("/items", items)
        err := secure(app)
      }`,
  },
  ["ask > GET /api/items > items"],
);

checkLinks(
  "a prefix that is not known may end in the slash",
  {
    ...client("/api/items"),
    "shop/main.go": `package main
      import "github.com/gorilla/mux"
      func items() {}
      func serve(basePath string) { mux.NewRouter().PathPrefix(basePath + "api").Subrouter().HandleFunc("/items", items) }`,
  },
  ["ask > GET /api/items > items"],
);

checkLinks(
  "a message is given its topic after it is made",
  {
    "shop/main.go": `package main
      import "github.com/IBM/sarama"
      func tell(producer sarama.SyncProducer) {
        message := &sarama.ProducerMessage{}
        message.Topic = "orders"
        producer.SendMessage(message)
      }
      func hear(consumer sarama.Consumer) { consumer.ConsumePartition("orders", 0, 0) }`,
  },
  ["tell > orders > hear"],
);

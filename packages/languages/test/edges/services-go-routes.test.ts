import { checkLinks } from "@vital/testing/check-edges";

const module = { "shop/go.mod": "module example.com/shop\n" };

checkLinks(
  "net/http: methods in patterns, subtrees, stripped prefixes and handlers of every kind",
  {
    ...module,
    "shop/paths/paths.go": `package paths
      const Orders = Base + "/orders"
      const Base = "/v1"`,
    "shop/main.go": `package main
      import (
        "fmt"
        "net/http"
        "example.com/shop/paths"
        kit "github.com/go-kit/kit/transport/http"
      )
      type files struct{}
      func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
      type server struct{ mux *http.ServeMux }
      func (s *server) show(w http.ResponseWriter, r *http.Request) { r.Header.Get("/decoy") }
      func logged(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
      }
      func handlePlace(db string) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
      func makeSum() func() { return nil }
      func decode() {}
      func (s *server) routes() {
        s.mux.Handle("GET "+paths.Orders+"/{id}", logged(http.HandlerFunc(s.show)))
        s.mux.HandleFunc(http.MethodPost+" "+paths.Orders, handlePlace("db"))
        s.mux.Handle(fmt.Sprintf("%s %s/sum", "PUT", paths.Base), kit.NewServer(makeSum(), decode, decode))
      }
      func newServer(mux *http.ServeMux) *server { return &server{mux: mux} }
      func main() {
        api := http.NewServeMux()
        newServer(api).routes()
        http.Handle("/api/", http.StripPrefix("/api", logged(api)))
        http.Handle("/files/", &files{})
        http.Handle("/static/", http.FileServer(http.Dir("/var/www")))
        http.HandleFunc("GET /health", func(w http.ResponseWriter, r *http.Request) {})
      }`,
  },
  [],
  [
    "GET /api/v1/orders/{id} > server.show",
    "POST /api/v1/orders > handlePlace",
    "PUT /api/v1/sum > makeSum",
    "ANY /files/{*} > files.ServeHTTP",
    "GET /health > main.GET /health",
  ],
);

checkLinks(
  "gorilla/mux: chains in any order, subrouters in fields, and tables",
  {
    ...module,
    "shop/api.go": `package main
      import "github.com/gorilla/mux"
      type Routes struct{ Users *mux.Router }
      type API struct{ Base *Routes }
      func list() {}
      func show() {}
      func edit() {}
      func assets() {}
      func ping() {}
      type route struct { name, method, path string; run func() }
      var table = []route{{"ping", "GET", "/ping", ping}}
      func Init(api *API) {
        r := mux.NewRouter()
        v1 := r.PathPrefix("/v1").Subrouter()
        api.Base.Users = v1.PathPrefix("/users").Subrouter()
        v1.Methods("PUT", "PATCH").Path("/me").Name("me").HandlerFunc(edit)
        r.PathPrefix("/assets").HandlerFunc(assets)
        for _, each := range table { v1.Methods(each.method).Path(each.path).Handler(each.run) }
      }`,
    "shop/users.go": `package main
      import "net/http"
      func (api *API) InitUsers() {
        api.Base.Users.HandleFunc("", list).Methods(http.MethodGet)
        api.Base.Users.HandleFunc("/{id:[0-9]+}", show).Methods("GET").Name("user")
      }`,
  },
  [],
  [
    "GET /v1/users > list",
    "GET /v1/users/{id} > show",
    "PUT /v1/me > edit",
    "PATCH /v1/me > edit",
    "ANY /assets/{*} > assets",
    "GET /v1/ping > ping",
  ],
);

checkLinks(
  "gin: groups that are passed to functions, to methods and through an interface",
  {
    ...module,
    "shop/users/users.go": `package users
      import "github.com/gin-gonic/gin"
      type Handler struct{}
      func (h *Handler) List(c *gin.Context) { c.Get("/decoy") }
      func (h *Handler) Register(g *gin.RouterGroup) { g.Group("users", auth()).GET("", auth(), h.List) }
      func auth() gin.HandlerFunc { return func(c *gin.Context) {} }
      type Tags struct{}
      func (t Tags) Remove(c *gin.Context) {}
      func (t Tags) AddTo(g gin.IRouter) { g.Handle("DELETE", "/tags/:id", t.Remove) }`,
    "shop/main.go": `package main
      import ("github.com/gin-gonic/gin"; "example.com/shop/users")
      type Module interface{ AddTo(g gin.IRouter) }
      func files(c *gin.Context) {}
      func serve(h *users.Handler, modules []Module) {
        r := gin.Default()
        v1 := r.Group("/api/v1")
        h.Register(v1)
        for _, m := range modules { m.AddTo(v1) }
        r.Any("/files/*path", files)
        v1.POST("/ping", func(c *gin.Context) {})
      }`,
  },
  [],
  [
    "GET /api/v1/users > Handler.List",
    "DELETE /api/v1/tags/{id} > Tags.Remove",
    "ANY /files/{*path} > files",
    "POST /api/v1/ping > serve.POST /ping",
  ],
);

checkLinks(
  "chi: blocks, mounts and routers that functions return",
  {
    ...module,
    "shop/main.go": `package main
      import ("net/http"; "github.com/go-chi/chi/v5")
      func list() {}
      func show() {}
      func ban() {}
      func stats() {}
      func paged(next http.Handler) http.Handler { return next }
      func admin() http.Handler {
        r := chi.NewRouter()
        r.Method(http.MethodPost, "/ban", http.HandlerFunc(ban))
        return r
      }
      func addStats(r chi.Router) { r.Get("/", stats) }
      func main() {
        r := chi.NewRouter()
        r.Route("/articles", func(r chi.Router) {
          r.With(paged).Get("/", list)
          r.Group(func(r chi.Router) { r.Get("/{id}", show) })
          r.Route("/stats", addStats)
        })
        r.Mount("/admin", admin())
      }`,
  },
  [],
  ["GET /articles > list", "GET /articles/{id} > show", "GET /articles/stats > stats", "POST /admin/ban > ban"],
);

checkLinks(
  "echo has its handler before its middleware, and Fiber and httprouter have it last",
  {
    ...module,
    "shop/main.go": `package main
      import ("github.com/labstack/echo/v4"; "github.com/gofiber/fiber/v2"; "github.com/julienschmidt/httprouter")
      func a() {}
      func b() {}
      func c() {}
      func d() {}
      func guard() {}
      func main() {
        echo.New().Group("/e", guard).GET("/a/:id", a, guard)
        app, sub := fiber.New(), fiber.New()
        app.Route("/f", func(r fiber.Router) { r.Post("/b", guard, b) })
        sub.Get("/c", c)
        app.Mount("/sub", sub)
        httprouter.New().HandlerFunc("DELETE", "/d/:id", d)
      }`,
  },
  [],
  ["GET /e/a/{id} > a", "POST /f/b > b", "GET /sub/c > c", "DELETE /d/{id} > d"],
);

checkLinks(
  "a row with a method, a path and a handler is a route, and never a request",
  {
    ...module,
    "shop/main.go": `package main
      import "example.com/web"
      func list() {}
      func add() {}
      func routes() []web.Route {
        return []web.Route{{Method: "GET", Path: "/pets", Handler: list}, web.Route{"Add", "POST", "/pets", add}}
      }
      func rights() []web.Right { return []web.Right{web.Right{Method: "GET", Path: "/pets", Role: "admin"}} }`,
  },
  [],
  ["GET /pets > list", "POST /pets > add"],
);

checkLinks(
  "a project's own kind of handler, in a constant or behind an adapter",
  {
    ...module,
    "shop/main.go": `package main
      import "net/http"
      type action func(r *http.Request) error
      func asAdmin(next action) action { return func(r *http.Request) error { return next(r) } }
      func adapt(run action) http.Handler { return nil }
      func asOwner(next action) action { return asAdmin(func(r *http.Request) error { return next(r) }) }
      var ban = asOwner(func(r *http.Request) error { return nil })
      func list(r *http.Request) error { return nil }
      func show(r *http.Request) error { return nil }
      type App struct{ mux *http.ServeMux }
      func (a *App) Add(method, path string, run action) {
        adapter := func(w http.ResponseWriter, r *http.Request) { run(r) }
        a.mux.HandleFunc(method+" "+path, adapter)
      }
      func routes(app *App) {
        http.Handle("POST /ban", adapt(ban))
        http.Handle("GET /users", adapt(asAdmin(action(list))))
        app.Add(http.MethodGet, "/users/{id}", show)
      }`,
  },
  [],
  ["POST /ban > ban", "GET /users > list", "GET /users/{id} > show"],
);

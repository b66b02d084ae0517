import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "api/go.mod": "module example.com/api\n",
  "api/main.go": `package main
    import "net/http"
    func list() {}
    func show() {}
    func add() {}
    func remove() {}
    func home() {}
    func routes() http.Handler {
      mux := http.NewServeMux()
      mux.HandleFunc("/", home)
      mux.HandleFunc("GET /v1/pets", list)
      mux.HandleFunc("POST /v1/pets", add)
      mux.HandleFunc("GET /v1/pets/{id}", show)
      mux.HandleFunc("DELETE /v1/pets/{id}", remove)
      return mux
    }`,
  "cli/go.mod": "module example.com/cli\n",
};

const [LIST, ADD] = ["GET /v1/pets > list", "POST /v1/pets > add"];
const [SHOW, REMOVE] = ["GET /v1/pets/{id} > show", "DELETE /v1/pets/{id} > remove"];

checkLinks(
  "net/http, with each way to build a URL",
  {
    ...server,
    "cli/main.go": `package main
      import ("context"; "fmt"; "net/http"; "net/url"; "os"; "path"; "strings")
      var client = &http.Client{}
      func sum() {
        answer, _ := http.Get(os.Getenv("API") + "/v1/pets?all=1")
        answer.Header.Get("/v1/pets/1")
      }
      func format(base string, id int) { client.Get(fmt.Sprintf("%s/v1/pets/%d", base, id)) }
      func join(ctx context.Context, base, id string) {
        u, _ := url.JoinPath(base, "v1", "pets", id)
        http.NewRequestWithContext(ctx, http.MethodDelete, u, nil)
      }
      func fields(host string) {
        u := url.URL{Scheme: "http", Host: host, Path: "/v1/pets"}
        http.Post(u.String(), "application/json", nil)
      }
      func assign(base, id string) {
        u, _ := url.Parse(base)
        u.Path = path.Join(u.Path, "v1/pets", id)
        http.DefaultClient.Get(u.String())
      }
      func list(base string) { http.Get(strings.Join([]string{strings.TrimSuffix(base, "/"), "v1", "pets"}, "/")) }
      func outside() { http.Get("https://pets.example.com/v1/pets") }`,
  },
  [`sum > ${LIST}`, `format > ${SHOW}`, `join > ${REMOVE}`, `fields > ${ADD}`, `assign > ${SHOW}`, `list > ${LIST}`],
);

checkLinks(
  "a project's own client, and resty",
  {
    ...server,
    "cli/client.go": `package main
      import ("net/http"; "net/url"; "github.com/go-resty/resty/v2")
      type Client struct{ base string; root *url.URL; rest *resty.Client }
      func NewClient(host string) *Client {
        return &Client{base: host + "/v1/", rest: resty.New().SetBaseURL(host + "/v1")}
      }
      func (c *Client) do(method, path string) { http.NewRequest(method, c.base+path, nil) }
      func (c *Client) get(path string) { c.do(http.MethodGet, path) }
      func (c *Client) resolve(method, path string) {
        http.NewRequest(method, c.root.ResolveReference(&url.URL{Path: path}).String(), nil)
      }`,
    "cli/pets.go": `package main
      func (c *Client) Show(id string) { c.get("pets/" + id) }
      func (c *Client) Add() { c.do("POST", "pets") }
      func (c *Client) List() { c.resolve("GET", "/v1/pets") }
      func (c *Client) Remove() {
        answer, _ := c.rest.R().SetPathParam("id", "1").Delete("/pets/{id}")
        answer.Header().Get("/pets")
      }`,
  },
  [`Client.Show > ${SHOW}`, `Client.Add > ${ADD}`, `Client.List > ${LIST}`, `Client.Remove > ${REMOVE}`],
);

checkLinks(
  "generated clients",
  {
    ...server,
    "cli/sdk.go": `package main
      import ("fmt"; "net/http"; "net/url"; "strings"; "github.com/go-openapi/runtime")
      func NewShowRequest(server string, id string) (*http.Request, error) {
        serverURL, err := url.Parse(server)
        operationPath := fmt.Sprintf("/v1/pets/%s", id)
        if operationPath[0] == '/' { operationPath = "." + operationPath }
        queryURL, err := serverURL.Parse(operationPath)
        return http.NewRequest("GET", queryURL.String(), nil)
      }
      func prepareRequest(path string, method string) { u, _ := url.Parse(path); http.NewRequest(method, u.String(), nil) }
      func RemoveExecute(localBasePath, id string) {
        var (
          localVarHTTPMethod = http.MethodDelete
        )
        localVarPath := localBasePath + "/v1/pets/{id}"
        localVarPath = strings.Replace(localVarPath, "{"+"id"+"}", url.PathEscape(id), -1)
        prepareRequest(localVarPath, localVarHTTPMethod)
      }
      func Add(t runtime.ClientTransport) {
        t.Submit(&runtime.ClientOperation{ID: "add", Method: "POST", PathPattern: "/v1/pets"})
      }`,
  },
  [`NewShowRequest > ${SHOW}`, `RemoveExecute > ${REMOVE}`, `Add > ${ADD}`],
);

checkLinks(
  "tests reach their own application, and their fake servers are no part of it",
  {
    ...server,
    "api/main_test.go": `package main
      import ("net/http"; "net/http/httptest"; "testing"; "github.com/gavv/httpexpect/v2"; "github.com/h2non/gock")
      func TestTable(t *testing.T) {
        cases := []struct{ method, path string; status int }{{"GET", "/v1/pets", 200}, {"DELETE", "/v1/pets/1", 204}}
        for _, each := range cases { t.Run(each.path, func(t *testing.T) { httptest.NewRequest(each.method, each.path, nil) }) }
      }
      func TestServer(t *testing.T) { server := httptest.NewServer(routes()); server.Client().Post(server.URL+"/v1/pets", "", nil) }
      func TestExpect(t *testing.T) { httpexpect.Default(t, "").GET("/v1/pets/{id}", 1).Expect() }
      func TestHandler(t *testing.T) { httptest.NewRequest("GET", "/", nil) }
      func TestFake(t *testing.T) {
        http.NewServeMux().HandleFunc("GET /v1/pets", func(w http.ResponseWriter, r *http.Request) {})
        fake := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}))
        http.Get(fake.URL + "/v1/pets")
        gock.New("http://api").Get("/v1/pets").Reply(200)
      }`,
  },
  [`TestTable > ${LIST}`, `TestTable > ${REMOVE}`, `TestServer > ${ADD}`, `TestExpect > ${SHOW}`],
  [LIST, ADD, SHOW, REMOVE, "ANY / > home"],
);

checkLinks(
  "a reverse proxy passes requests on",
  {
    ...server,
    "cli/main.go": `package main
      import ("net/http"; "net/http/httputil"; "net/url")
      func main() {
        target, _ := url.Parse("http://localhost:8080/v1")
        http.Handle("/zoo/", http.StripPrefix("/zoo", httputil.NewSingleHostReverseProxy(target)))
      }
      func load() { http.Get("http://localhost/zoo/pets") }`,
  },
  [`load > ${LIST}`],
);

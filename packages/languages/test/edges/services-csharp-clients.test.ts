import { checkLinks } from "@vital/testing/check-edges";

const serving = (name) => `
  [Route("api/items")]
  public class ${name}Controller : ControllerBase {
    [HttpGet] public void List() {}
    [HttpGet("{id}")] public void Show() {}
    [HttpPost] public void Add() {}
    [HttpDelete("{id}")] public void Remove() {}
  }`;

const stock = { "stock/Api.cs": serving("Stock") };
const both = { ...stock, "cart/Api.cs": serving("Cart") };

const [LIST, SHOW, ADD, REMOVE] = [
  "GET /api/items > StockController.List()",
  "GET /api/items/{id} > StockController.Show()",
  "POST /api/items > StockController.Add()",
  "DELETE /api/items/{id} > StockController.Remove()",
];

checkLinks(
  "each way to write a string gives a path",
  {
    ...stock,
    "web/Shop.cs": `\uFEFF
      class Shop {
        const string Root = @"/api";
        static string Items => Root + "/" + nameof(Shop.items);
        string Tail { get; } = """items""";
        readonly HttpClient _http;
        void Interpolated(int id) => _http.GetStringAsync($"{Items}/{id:D}?full={true}");
        void Formatted(int id) => _http.DeleteAsync(string.Format(CultureInfo.InvariantCulture, "{0}/{1}", Items, id));
        void Joined() => _http.PostAsJsonAsync(string.Join('/', Root, Tail), 1);
        void Built(int id) {
          var url = new StringBuilder(Root);
          url.Append("/items/").Append(id);
          if (id > 0) url.Append("?all");
          _http.GetAsync(new Uri(url.ToString(), UriKind.Relative));
        }
        void Outside() => _http.GetAsync(new Uri(new Uri("https://example.com"), "/api/items"));
        void Cached(IDistributedCache cache) => cache.GetAsync("/api/items");
      }`.replaceAll("\n", "\r\n"),
  },
  [
    `Shop.Interpolated(int) > ${SHOW}`,
    `Shop.Formatted(int) > ${REMOVE}`,
    `Shop.Joined() > ${ADD}`,
    `Shop.Built(int) > ${SHOW}`,
  ],
);

checkLinks(
  "a message has its method and URL from its constructor, initialiser or later assignments",
  {
    ...stock,
    "web/Shop.cs": `
      class Shop(HttpClient client) {
        void Made() => client.SendAsync(new HttpRequestMessage(HttpMethod.Post, "api/items"));
        void Typed() { HttpRequestMessage message = new(HttpMethod.Get, "api/items/1"); client.Send(message); }
        void Initialised() => client.SendAsync(new HttpRequestMessage { Method = HttpMethod.Delete, RequestUri = new Uri("/api/items/1") });
        void Generated(int id) {
          var urlBuilder_ = new System.Text.StringBuilder();
          urlBuilder_.Append(BaseUrl != null ? BaseUrl.TrimEnd('/') : "").Append("/api/items/{id}?");
          urlBuilder_.Replace("{id}", System.Uri.EscapeDataString(id));
          var client_ = client;
          using (var request_ = new System.Net.Http.HttpRequestMessage()) {
            request_.Method = new System.Net.Http.HttpMethod("DELETE");
            var url_ = urlBuilder_.ToString();
            request_.RequestUri = new System.Uri(url_, System.UriKind.RelativeOrAbsolute);
            client_.SendAsync(request_).ConfigureAwait(false);
          }
        }
        Task Call(HttpMethod method, string path) => client.SendAsync(new HttpRequestMessage(method, "api/" + path));
        void Wrapped() => Call(HttpMethod.Post, "items");
      }`,
  },
  [
    `Shop.Made() > ${ADD}`,
    `Shop.Typed() > ${SHOW}`,
    `Shop.Initialised() > ${REMOVE}`,
    `Shop.Generated(int) > ${REMOVE}`,
    `Shop.Wrapped() > ${ADD}`,
  ],
);

checkLinks(
  "a project's own request names its method by an enum, through a class or an interface",
  {
    ...stock,
    "web/Shop.cs": `
      enum CallType { GET, POST, DELETE }
      class ApiRequest { public CallType Type { get; set; } = CallType.GET; public string Url { get; set; } }
      interface ISender { Task SendAsync(ApiRequest call); }
      class Sender(HttpClient client) {
        public Task SendAsync(ApiRequest call) {
          var message = new HttpRequestMessage();
          message.RequestUri = new Uri(call.Url);
          switch (call.Type) {
            case CallType.POST: message.Method = HttpMethod.Post; break;
            case CallType.DELETE: message.Method = HttpMethod.Delete; break;
            default: message.Method = HttpMethod.Get; break;
          }
          return client.SendAsync(message);
        }
      }
      class Shop(Sender sender, ISender hidden) {
        void Add() => sender.SendAsync(new ApiRequest { Type = CallType.POST, Url = Root + "/api/items" });
        void List() => sender.SendAsync(new ApiRequest { Url = Root + "/api/items" });
        void Remove() => hidden.SendAsync(new ApiRequest { Type = CallType.DELETE, Url = Root + "/api/items/1" });
      }`,
  },
  [`Shop.Add() > ${ADD}`, `Shop.List() > ${LIST}`, `Shop.Remove() > ${REMOVE}`],
);

checkLinks(
  "a client's base comes from its registration, its constructor or the configuration",
  {
    ...both,
    "web/appsettings.json": `{ "Urls": { "A": "http://stock/api/", "B": "http://warehouse" } }`,
    "host/AppHost.cs": `var builder = DistributedApplication.CreateBuilder(); builder.AddProject<Projects.Stock>("warehouse");`,
    "web/Program.cs": `
      var builder = WebApplication.CreateBuilder(args);
      builder.Services.AddHttpClient<ITyped, Typed>((services, client) => client.BaseAddress = new Uri(builder.Configuration["Urls:A"]!));
      builder.Services.AddHttpClient("first").ConfigureHttpClient(c => { c.BaseAddress = new("https+http://stock"); });`,
    "web/Clients.cs": `
      interface ITyped {}
      class Typed(HttpClient http) : ITyped {
        void List() => http.GetAsync("items");
        public Task Get(string path) => http.GetAsync(path);
      }
      class User(Typed typed) { void Show() => typed.Get("items/1"); }
      class Named(IHttpClientFactory factory) { void Add() => factory.CreateClient("first").PostAsync("api/items", null); }
      class Own {
        readonly HttpClient _client;
        Own(HttpClient client, IConfiguration config) {
          _client = client;
          _client.BaseAddress = new Uri(config.GetSection("Urls").GetValue<string>("B"));
        }
        void List() => _client.GetAsync("api/items");
      }
      class Made {
        readonly HttpClient _client = new() { BaseAddress = new(Environment.GetEnvironmentVariable("X") ?? "http://stock") };
        void List() => _client.GetAsync("api/items");
      }`,
  },
  [
    `Typed.List() > ${LIST}`,
    `User.Show() > ${SHOW}`,
    `Named.Add() > ${ADD}`,
    `Own.List() > ${LIST}`,
    `Made.List() > ${LIST}`,
  ],
);

checkLinks(
  "Refit, RestEase, RestSharp, Flurl, Dapr and Kiota",
  {
    ...both,
    "web/Program.cs": `services.AddRefitClient<IRefit>().ConfigureHttpClient(c => c.BaseAddress = new Uri("http://stock"));`,
    "web/Clients.cs": `
      using Flurl.Http;
      public interface IRefit { [Get("/api/items/{id}?full=1")] Task Show(int id); }
      [BaseAddress("http://stock"), BasePath("api")] public interface IEase { [Post("items")] Task Add(); }
      class Shop(DaprClient dapr) {
        readonly RestClient _rest = new RestClient(new RestClientOptions("http://stock/api"));
        void Execute() => _rest.ExecuteAsync(new RestRequest("items/{id}", Method.Delete).AddUrlSegment("id", 1));
        void Post() { var request = new RestRequest("items"); _rest.PostAsync(request); }
        void Fluent(int id) => "http://stock".AppendPathSegments("api", "items", id).SetQueryParam("a", 1).GetJsonAsync<int>();
        void Plain() => "http://stock/api/items".WithHeader("a", "b").GetStringAsync();
        void Invoke() => dapr.InvokeMethodAsync<int>(HttpMethod.Get, "stock", "api/items");
        void Sidecar(HttpClient http) => http.GetAsync("http://localhost:3500/v1.0/invoke/stock/method/api/items");
        void InvokePost() => dapr.InvokeMethodAsync("stock", "api/items", 1);
      }`,
    "web/Sdk.cs": `
      using Microsoft.Kiota.Abstractions;
      class StockBuilder : BaseRequestBuilder {
        public StockBuilder(IRequestAdapter adapter) : base(adapter, "{+baseurl}/api/items{?page}", null) {}
        public void PostAsync() { var info = ToPostRequestInformation(); }
        public RequestInformation ToPostRequestInformation() => new RequestInformation(Method.POST, UrlTemplate);
      }`,
  },
  [
    `IRefit.Show(int) > ${SHOW}`,
    `IEase.Add() > ${ADD}`,
    `Shop.Execute() > ${REMOVE}`,
    `Shop.Post() > ${ADD}`,
    `Shop.Fluent(int) > ${SHOW}`,
    `Shop.Plain() > ${LIST}`,
    `Shop.Invoke() > ${LIST}`,
    `Shop.Sidecar(HttpClient) > ${LIST}`,
    `Shop.InvokePost() > ${ADD}`,
    `StockBuilder.PostAsync() > ${ADD}`,
  ],
);

checkLinks(
  "a test server's client reaches its own application, and a mock serves nothing",
  {
    ...both,
    "stock/tests/ApiTests.cs": `
      class Factory : WebApplicationFactory<Program> {}
      class ApiTests {
        readonly HttpClient _client;
        ApiTests(Factory factory) { _client = factory.WithWebHostBuilder(b => {}).CreateClient(); }
        void Lists() => _client.GetAsync("/api/items");
        void Adds(IHost host) => host.GetTestClient().PostAsync("/api/items", null);
        void Mocks() => mockHttp.When(HttpMethod.Delete, "/api/items/1").Respond("{}");
      }`,
  },
  [`ApiTests.Lists() > ${LIST}`, `ApiTests.Adds(IHost) > ${ADD}`],
);

const through = (host) => `class Page(HttpClient http) { void Load() => http.GetAsync("${host}/shop/things/1"); }`;

checkLinks(
  "Ocelot forwards to a port of a launch profile",
  {
    ...both,
    "stock/Properties/launchSettings.json": `{ "profiles": { "a": { "applicationUrl": "https://localhost:7001;http://localhost:5001" } } }`,
    "edge/ocelot.json": `{ // Comments are allowed.
      "Routes": [{ "UpstreamPathTemplate": "/shop/things/{id}", "DownstreamPathTemplate": "/api/items/{id}",
                   "DownstreamHostAndPorts": [{ "Host": "localhost", "Port": 5001 }] }] }`,
    "web/Page.cs": through("http://edge"),
  },
  [`Page.Load() > ${SHOW}`],
);

checkLinks(
  "YARP forwards to a cluster, after its transforms",
  {
    ...both,
    "edge/appsettings.json": `{ "ReverseProxy": {
      "Routes": { "a": { "ClusterId": "c", "Match": { "Path": "/shop/things/{**rest}" },
                         "Transforms": [{ "PathRemovePrefix": "/shop/things" }, { "PathPrefix": "/api/items" }] } },
      "Clusters": { "c": { "Destinations": { "d": { "Address": "http://stock:8080" } } } } } }`,
    "web/Page.cs": through(""),
  },
  [`Page.Load() > ${SHOW}`],
);

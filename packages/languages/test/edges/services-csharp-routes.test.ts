import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "a controller's routes join its own templates, its bases' and its tokens",
  {
    "api/Base.cs": `
      [Route("api/[controller]")]
      public abstract class CrudController<T> : ControllerBase {
        [HttpGet("{id:int}")] public T Find(int id) => default;
        [HttpDelete("{id}")] public abstract void Remove(int id);
      }
      public static class Paths { public const string Root = "shop"; public const string Carts = Root + "/carts"; }`,
    "api/UsersController.cs": `
      public class UsersController : CrudController<string> {
        [HttpGet, HttpHead] public void List() {}
        [HttpPost("[action]")] public void InviteAsync() {}
        [Route("me"), HttpPut] public void Update() {}
        [HttpGet("~/health")] public void Health() {}
        [AcceptVerbs("GET", "POST", Route = "search")] public void Search() {}
        [NonAction, HttpGet("no")] public void Helper() {}
        public override void Remove(int id) {}
        public void Plain() {}
      }`,
    "api/CartsController.cs": `
      [Area("Admin"), Route(Paths.Carts), Microsoft.AspNetCore.Mvc.RouteAttribute("[area]/baskets")]
      public class CartsController : ControllerBase {
        [HttpGet(template: "{*rest}", Name = "carts")] public void Show() {}
      }`,
    "api/Create.cs": `
      public class Create : EndpointBaseAsync.WithRequest<string>.WithoutResult {
        [HttpPost("/authors")] public override Task HandleAsync(string name) => null;
      }`,
  },
  [],
  [
    "GET /api/Users/{id} > CrudController.Find(int)",
    "DELETE /api/Users/{id} > UsersController.Remove(int)",
    "GET /api/Users > UsersController.List()",
    "HEAD /api/Users > UsersController.List()",
    "POST /api/Users/Invite > UsersController.InviteAsync()",
    "PUT /api/Users/me > UsersController.Update()",
    "GET /health > UsersController.Health()",
    "GET /api/Users/search > UsersController.Search()",
    "POST /api/Users/search > UsersController.Search()",
    "GET /shop/carts/{*rest} > CartsController.Show()",
    "GET /Admin/baskets/{*rest} > CartsController.Show()",
    "POST /authors > Create.HandleAsync(string)",
  ],
);

checkLinks(
  "public actions without a template are routed by convention",
  {
    "web/Program.cs": `app.MapControllerRoute(name: "default", pattern: "site/{controller=Home}/{action=Index}/{id?}");`,
    "web/BooksController.cs": `
      public class BooksController : Controller {
        public IActionResult Index() => View();
        [HttpPost, ActionName("Delete")]
        public IActionResult Confirm(int id) => View();
        private void Load() {}
        public static void Build() {}
      }`,
    "web/PlayerController.cs": `
      public class PlayerController : MonoBehaviour {
        public void Jump() {}
      }`,
    "web/Areas/Admin/Pages/Users/Index.cshtml.cs": `
      public class IndexModel : PageModel { public void OnPostLockAsync() {} void OnGetaway() {} }`,
    "old/ItemsController.cs": `
      public class ItemsController : ApiController {
        public string GetItem(int id) => "";
      }`,
    "jobs/Hooks.cs": `
      class Hooks {
        [Function("Ping")] public void Ping([HttpTrigger(AuthorizationLevel.Anonymous, "get")] HttpRequest request) {}
      }`,
  },
  [],
  [
    "ANY /site/Books/Index > BooksController.Index()",
    "ANY /site/Books > BooksController.Index()",
    "POST /site/Books/Delete/{id} > BooksController.Confirm(int)",
    "POST /Admin/Users/Index/Lock > IndexModel.OnPostLockAsync()",
    "POST /Admin/Users/Lock > IndexModel.OnPostLockAsync()",
    "GET /api/Items/{id} > ItemsController.GetItem(int)",
    "GET /api/Ping > Hooks.Ping(HttpRequest)",
  ],
);

checkLinks(
  "minimal APIs have the prefixes of their groups, through extensions in other files",
  {
    "api/Program.cs": `
      var builder = WebApplication.CreateBuilder(args);
      var app = builder.Build();
      app.MapGet("/", () => "hello");
      var v1 = app.MapGroup("/v1").RequireAuthorization();
      v1.MapTodos();
      Notes.Add(v1.MapGroup("notes"));
      mapper.Map("key", x => x);
      app.Run();`,
    "api/Todos.cs": `
      public static class Todos {
        public static IEndpointRouteBuilder MapTodos(this IEndpointRouteBuilder routes) {
          var group = routes.MapGroup("/todos").WithTags("Todos");
          group.MapGet("", List).WithName("List");
          group.MapPut("/{id:guid}", async (Guid id) => { });
          group.MapMethods("/all", [HttpMethods.Patch, "HEAD"], Notes.Touch);
          group.MapTags("tags");
          return routes;
        }
        static void MapTags(this RouteGroupBuilder group, string name) => group.MapDelete($"/{name}", Clear);
        static void List() {}
        static void Clear() {}
      }
      public static class Notes {
        public static void Add(RouteGroupBuilder group) { group.MapPost("/", Touch); }
        public static void Touch() {}
      }`,
  },
  [],
  [
    "GET / > GET /",
    "GET /v1/todos > Todos.List()",
    "PUT /v1/todos/{id} > Todos.MapTodos(IEndpointRouteBuilder).PUT /{id:guid}",
    "PATCH /v1/todos/all > Notes.Touch()",
    "HEAD /v1/todos/all > Notes.Touch()",
    "DELETE /v1/todos/tags > Todos.Clear()",
    "POST /v1/notes > Notes.Touch()",
  ],
);

checkLinks(
  "Carter's modules and FastEndpoints' classes have their prefixes",
  {
    "api/Program.cs": `app.UseFastEndpoints(c => { c.Endpoints.RoutePrefix = "api"; }); app.UseSwaggerUI(c => c.RoutePrefix = "docs");`,
    "api/Cars.cs": `
      public class Cars : CarterModule {
        public Cars() : base("/cars") {}
        public override void AddRoutes(IEndpointRouteBuilder app) { app.MapGet("/{id}", Show); }
        void Show() {}
      }
      public class Rent : Endpoint<Rent.Request> {
        public class Request { public const string Route = "/rentals"; }
        public override void Configure() { Post(Request.Route); }
        public override Task HandleAsync(Request request) => null;
      }
      public class Other : Settings { public void Configure() { Get("/not/a/route"); } }`,
  },
  [],
  ["GET /cars/{id} > Cars.Show()", "POST /api/rentals > Rent.HandleAsync(Request)"],
);

checkLinks(
  "versions that share a path are told apart by the URL, or by the client's registration",
  {
    "api/Api.cs": `
      public static class Api {
        public static void MapApi(this IEndpointRouteBuilder app) {
          app.NewVersionedApi().MapGroup("items").HasApiVersion(1, 0).MapGet("/", Old);
          app.MapGet("items", New).MapToApiVersion(new ApiVersion(2));
        }
        static void Old() {}
        static void New() {}
      }
      [ApiVersion("1.0"), Route("v{version:apiVersion}/pets")]
      public class PetsController : ControllerBase {
        [HttpGet] public void First() {}
        [HttpGet, MapToApiVersion("2.0")] public void Second() {}
      }`,
    "web/Program.cs": `services.AddHttpClient<Shop>(c => c.BaseAddress = new("http://api")).AddApiVersion(2.0);`,
    "web/Shop.cs": `
      public class Shop(HttpClient http) {
        public void Items() => http.GetAsync("items");
        public void Older() => http.GetAsync("items?api-version=1.0");
        public void Pets() => http.GetAsync("v1/pets");
      }`,
  },
  [
    "Shop.Items() > GET /items > Api.New()",
    "Shop.Older() > GET /items > Api.Old()",
    "Shop.Pets() > GET /v{version}/pets > PetsController.First()",
  ],
);

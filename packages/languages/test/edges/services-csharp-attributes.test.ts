import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "a project's own attributes of routes",
  {
    "shop/Attributes.cs": `
      public class VersionedAttribute : Attribute, IRouteTemplateProvider {
        public VersionedAttribute(int version, string resource) { Template = $"api/v{version}/{resource}"; }
        public string Template { get; }
      }
      public class V2ApiControllerAttribute : VersionedAttribute {
        public V2ApiControllerAttribute(string resource = "[controller]") : base(2, resource) {}
      }
      public class AdminRouteAttribute : RouteAttribute {
        public AdminRouteAttribute(string path) : base("admin/" + path) {}
      }
      public class RestPutAttribute : HttpPutAttribute { public RestPutAttribute() : base("{id:int}") {} }
      public class RestPostAttribute : HttpPostAttribute {}
      public class ApiV1Attribute : RouteAttribute {
        protected const string BasePath = "api/v1/[controller]";
        public ApiV1Attribute() : base(BasePath) {}
      }
      public class AuditDeleteAttribute : Attribute {}`,
    "shop/ItemsController.cs": `
      [V2ApiController] public class ItemsController : ControllerBase {
        [RestPut] public void Save(int id) {}
        [RestPost] public void Add() {}
        [AuditDelete] public void Helper() {}
      }
      [V2ApiController("stock/levels")] public class LevelsController : ControllerBase { [HttpGet] public void All() {} }
      [ApiV1] public class TagsController : ControllerBase { [HttpGet] public void All() {} }
      [AdminRoute("users")] public class UsersController : ControllerBase { [HttpGet] public void All() {} }`,
  },
  [],
  [
    "PUT /api/v2/Items/{id} > ItemsController.Save(int)",
    "POST /api/v2/Items > ItemsController.Add()",
    "GET /api/v2/stock/levels > LevelsController.All()",
    "GET /api/v1/Tags > TagsController.All()",
    "GET /admin/users > UsersController.All()",
  ],
);

checkLinks(
  "a partial controller's parts share its route",
  {
    "shop/ItemsController.cs": `
      [Route("api/items")]
      public partial class ItemsController : ControllerBase {
        [HttpGet] public void All() {}
      }`,
    "shop/ItemsController.Edits.cs": `
      public partial class ItemsController {
        [HttpPut("{id}")] public void Save(int id) {}
      }`,
  },
  [],
  ["GET /api/items > ItemsController.All()", "PUT /api/items/{id} > ItemsController.Save(int)"],
);

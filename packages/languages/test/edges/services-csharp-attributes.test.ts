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
      public class AuditDeleteAttribute : Attribute {}`,
    "shop/ItemsController.cs": `
      [V2ApiController] public class ItemsController : ControllerBase {
        [RestPut] public void Save(int id) {}
        [RestPost] public void Add() {}
        [AuditDelete] public void Helper() {}
      }
      [V2ApiController("stock/levels")] public class LevelsController : ControllerBase { [HttpGet] public void All() {} }
      [AdminRoute("users")] public class UsersController : ControllerBase { [HttpGet] public void All() {} }`,
  },
  [],
  [
    "PUT /api/v2/Items/{id} > ItemsController.Save(int)",
    "POST /api/v2/Items > ItemsController.Add()",
    "GET /api/v2/stock/levels > LevelsController.All()",
    "GET /admin/users > UsersController.All()",
  ],
);

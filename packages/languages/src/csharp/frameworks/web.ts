// ASP.NET's controllers and results, MediatR and FluentValidation.
import { builtIn } from "@vital/model";
import { generic, gives, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { OTHER_BASES, SELF, taskOf } from "./types.ts";

export const web: Library = {
  types: {
    "ActionResult Ok Created JsonHttpResult": { typeParameters: [T], extends: [OTHER_BASES], members: { ".Value": T } },
    // Without these, `User` in a controller would be taken for an application's class of that name.
    "ControllerBase Controller PageModel": {
      extends: [OTHER_BASES],
      members: {
        ".User": builtIn("ClaimsPrincipal"),
        ".HttpContext": builtIn("HttpContext"),
        ".Request": builtIn("HttpRequest"),
        ".Response": builtIn("HttpResponse"),
      },
    },
    // An application's start-up code is mostly its own extensions of these.
    "WebApplicationBuilder HostApplicationBuilder": {
      extends: [builtIn("IHostApplicationBuilder"), OTHER_BASES],
      members: {
        ".Services": builtIn("IServiceCollection"),
        ".Configuration": builtIn("IConfiguration"),
        "Build()": gives(builtIn("WebApplication")),
      },
    },
    WebApplication: {
      extends: [...["IApplicationBuilder", "IEndpointRouteBuilder", "IHost"].map((name) => builtIn(name)), OTHER_BASES],
      members: {
        ".Services": builtIn("IServiceProvider"),
        [methods("CreateBuilder CreateSlimBuilder")]: gives(builtIn("WebApplicationBuilder")),
      },
    },
    RouteGroupBuilder: {
      extends: [builtIn("IEndpointRouteBuilder"), OTHER_BASES],
      members: {
        [methods(
          "RequireAuthorization AllowAnonymous RequireCors RequireHost RequireRateLimiting DisableAntiforgery AddEndpointFilter CacheOutput ExcludeFromDescription HasApiVersion MapToApiVersion ProducesProblem WithApiVersionSet WithDescription WithDisplayName WithGroupName WithMetadata WithName WithOpenApi WithSummary WithTags",
        )]: gives(SELF),
      },
    },
    IRequest: { typeParameters: [T], extends: [OTHER_BASES] },
    "IMediator ISender": {
      extends: [OTHER_BASES],
      members: { "Send()": generic([builtIn("IRequest", U)], taskOf(U)) },
    },
    AbstractValidator: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: { [methods("RuleFor RuleForEach When Unless")]: takes([takes([T])]) },
    },
  },
  values: { "Host:CreateApplicationBuilder()": gives(builtIn("HostApplicationBuilder")) },
  ofAnyReceiver: {
    "GetSection GetRequiredSection": gives(builtIn("IConfigurationSection")),
    MapGroup: gives(builtIn("RouteGroupBuilder")),
  },
};

/** What the SDKs use in every file without a `using` line. Applications put their extensions there for that reason. */
export const IMPLICIT_NAMESPACE =
  /^(System(\.(Collections\.Generic|IO|Linq|Net\.Http(\.Json)?|Threading(\.Tasks)?))?|Microsoft\.(AspNetCore\.(Builder|Hosting|Http|Routing)|Extensions\.(Configuration|DependencyInjection|Hosting|Logging)))$/;

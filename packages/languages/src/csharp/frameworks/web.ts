// ASP.NET's controllers and results, MediatR and FluentValidation.
import { builtIn } from "@vital/model";
import { generic, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { OTHER_BASES, taskOf } from "./types.ts";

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
};

// Dependency injection, and the objects by which web frameworks hand out the project's own values.
import { builtIn, PROTOCOL, UNKNOWN, union } from "@vital/model";
import { generic, gives, U } from "../../facts/built-ins.ts";
import { type Framework, from, makesInstance } from "./framework.ts";
import { SELF } from "./models.ts";

export const containers: Framework = {
  types: {
    [[
      "injector:Injector punq:Container lagom:Container rodi:Container rodi:Services that_depends:BaseContainer",
      from("svcs", "Container"),
      from("dishka", "Container AsyncContainer"),
      from("wireup", "SyncContainer AsyncContainer"),
    ].join(" ")]: {
      members: {
        "get aget resolve instantiate create_object": makesInstance,
        [`create_child_injector __enter__ __aenter__ ${PROTOCOL.call}`]: gives(SELF),
      },
    },
  },
  values: {
    // A dependency that yields is given what it yields.
    [`${from("fastapi", "Depends Security")} fast_depends:Depends`]: generic(
      [gives(union([builtIn("Iterator", U), U]))],
      U,
    ),
    [from("dependency_injector", "Factory Singleton ThreadSafeSingleton ThreadLocalSingleton Callable Coroutine")]:
      generic([gives(U)], gives(U)),
    "dependency_injector:Resource": generic([gives(union([builtIn("Iterator", U), U]))], gives(U)),
    "dependency_injector:Object": generic([U], gives(U)),
    "dependency_injector:Container": generic([gives(U)], U),
    [`${from("inject", "instance attr")} svcs:get`]: makesInstance,
    [from("dishka", "make_container make_async_container")]: gives(builtIn("dishka:Container")),
    [from("wireup", "create_sync_container create_async_container")]: gives(builtIn("wireup:SyncContainer")),
    "werkzeug:LocalProxy": makesInstance,
    // What these hold may be the project's own, so calls on them are unresolved.
    [[
      from("flask", "g current_app"),
      from("quart", "g current_app"),
      "flask_login:current_user flask_security:current_user flask_jwt_extended:current_user quart_auth:current_user",
      "celery:current_app celery:current_task kink:di",
    ].join(" ")]: UNKNOWN,
  },
};

// Functions that stand for other functions: partial applications, caches, dispatchers and queued tasks.
import { builtIn, type Expression, external, member, resultOf } from "@vital/model";
import { generic, gives, methods, U } from "../../facts/built-ins.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { lastNameOf, positionalsOf } from "../arguments.ts";
import { originOf } from "../origins.ts";
import {
  type CallSite,
  type Framework,
  type FunctionSite,
  from,
  makesInstance,
  passesOn,
  type ResultRule,
} from "./framework.ts";

/** The decorators of Celery, Dramatiq, RQ, Huey, Procrastinate, Taskiq and Django's own tasks. */
const TASK = /^((shared_|periodic_|db_)?task|actor|job)$/;

/** The methods by which those queue a call. */
const QUEUES = "delay delay_on_commit apply_async apply_async_on_commit apply s si signature map starmap chunks run";
const QUEUES_OF_OTHERS = "send send_with_options schedule enqueue aenqueue defer defer_async kiq";

/** The member by which a function says that others may be registered in its place. */
const DISPATCHER = "<dispatcher>";

const LITERAL = /^(integer|none|string|list|true|false)$/;

/** `cache(size)(f)` stands for `f`, as `cache(f)` does. `wraps(g)(f)` always takes two steps. */
const configured: ResultRule = ({ node, scope, lower }) => {
  const inner = node.first;
  if (!originOf(inner?.first, scope)) return undefined;
  const isOption = ({ type }: SyntaxNode): boolean => LITERAL.test(type);
  const isConfigured = lastNameOf(inner) === "wraps" || positionalsOf(inner).every(isOption);
  return isConfigured ? resultOf(external("functools:partial"), [lower(positionalsOf(node)[0], scope)]) : undefined;
};

export const wrappers: Framework = {
  values: {
    [[
      from("functools", "partial partialmethod update_wrapper lru_cache cache singledispatch singledispatchmethod"),
      from("asgiref", "sync_to_async async_to_sync"),
      from(
        "django",
        "csrf_exempt login_required staff_member_required never_cache require_GET require_POST atomic lazy",
      ),
      from("asyncio", "run create_task ensure_future shield wait_for"),
      "channels:database_sync_to_async asyncer:asyncify asyncer:syncify celery:shared_task",
    ].join(" ")]: passesOn,
    "asyncio:to_thread anyio:run_sync starlette:run_in_threadpool fastapi:run_in_threadpool django:SimpleLazyObject":
      makesInstance,
    "property functools:cached_property django:cached_property": makesInstance,
    "contextlib:closing contextlib:aclosing contextlib:nullcontext": generic([U], builtIn("ContextManager", U)),
    "weakref:ref": generic([U], gives(U)),
    "weakref:proxy": passesOn,
  },
  results: {
    [methods("wraps lru_cache sync_to_async async_to_sync database_sync_to_async shared_task")]: configured,
    "staticmethod classmethod": ({ node, scope, lower }) => lower(positionalsOf(node)[0], scope),
    __new__: ({ node, scope, lower }): Expression => resultOf(lower(positionalsOf(node)[0], scope)),
  },
  uses: {
    "partial wraps lru_cache cache sync_to_async async_to_sync database_sync_to_async asyncify syncify": callWrapped,
  },
  visitFunction(site): void {
    for (const decorator of site.decorators) {
      const name = lastNameOf(decorator);
      if (TASK.test(name)) addQueueMethods(site);
      else if (name.startsWith("singledispatch")) site.object.member(DISPATCHER).declare(() => site.object.expression);
      else if (name === "register") addToDispatcher(decorator, site);
    }
  },
};

/** `wrapper(f)(…)` is a call of `f`. */
function callWrapped({ node, scope, lower }: CallSite): void {
  for (let callee = node; callee.role === "function" && callee.parent; callee = callee.parent) {
    const wrapped = callee;
    scope.call({ start: wrapped.end - 1, text: "" }, false, () => lower(wrapped, scope));
  }
}

/** Queueing a task is a call of it. */
function addQueueMethods({ object }: FunctionSite): void {
  for (const name of `${QUEUES} ${QUEUES_OF_OTHERS}`.split(" ")) object.member(name).declare(() => object.expression);
}

/** What `@dispatcher.register` adds may run in the dispatcher's place, as an override does. */
function addToDispatcher(decorator: SyntaxNode, { object, outer, lower }: FunctionSite): void {
  const callee = decorator.type === "call" ? decorator.first : decorator;
  if (callee?.type === "attribute") object.replaces = () => member(lower(callee.first, outer), DISPATCHER);
}

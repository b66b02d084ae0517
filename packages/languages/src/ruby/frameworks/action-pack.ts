// Controllers and mailers.

import { type Expression, firstOf, imported, instanceOf, member, UNKNOWN, UNSEEN } from "@vital/model";
import { gives } from "../../facts/built-ins.ts";
import { gathered } from "../../facts/includers.ts";
import { enclosingType } from "../../facts/names.ts";
import type { Scope } from "../../facts/scope.ts";
import { ITSELF } from "../built-ins.ts";
import { EXTENDED, singletonKey } from "../keys.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, nameOfCall, symbolsOf } from "../syntax.ts";
import type { Framework } from "./framework.ts";

/** The models that can sign in, by their names in lower case. */
const SIGNED_IN = gathered("signed-in");

function shareSignedIn(scope: Scope): void {
  const name = scope.enclosingClass?.qualifiedName?.replaceAll("::", "").toLowerCase() ?? "";
  namespaces.share(SIGNED_IN, name, scope.file).declare(() => instanceOf(enclosingType(scope)));
}

export const actionPack: Framework = {
  types: {
    // A mailer's class passes each call to a new instance.
    "ActionMailer::Base ApplicationMailer Devise::Mailer": {
      members: { [EXTENDED]: ITSELF, [singletonKey("with")]: gives(ITSELF) },
    },
  },
  methods: `params request response session cookies flash headers render redirect_to redirect_back head respond_to
    helper_method helper layout mail t l link_to content_tag tag content_for`,
  macros: {
    devise: (_, scope) => shareSignedIn(scope),
    include(call, scope): void {
      if (argumentsOf(call).some(({ text }) => text === "Clearance::User")) shareSignedIn(scope);
    },
  },
  calls: {
    // Pundit chooses the policy by the record's class.
    "authorize authorize!"(call, scope): void {
      const [query] = symbolsOf(argumentsOf(call).slice(1, 2));
      if (query?.text.endsWith("?")) scope.call(query, true, () => UNKNOWN);
    },
  },
  results: {
    // Devise makes a `current_user` for a `User`, and so on.
    "current_*"(call, _scope, _lower, asDeclared): Expression | undefined {
      const name = nameOfCall(call)?.text.slice("current_".length).replaceAll("_", "") ?? "";
      return call.field("receiver") ? undefined : firstOf([asDeclared(), member(imported(SIGNED_IN), name), UNSEEN]);
    },
  },
};

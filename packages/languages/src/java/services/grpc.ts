import type { Framework, StubRules } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

/** Kotlin uses these stubs too. Reactor's, RxJava's and Mutiny's have a prefix. */
const stubs: StubRules = {
  ...STUBS,
  clients: [/(?:^|\.)(?:Reactor|Rx3?|Mutiny)?(\w+)Grpc(?:Kt)?\.\w*Stub$/, /(\w+?)(?:Blocking|Future|Coroutine)Stub$/],
  servers: [/(?:^|\.)(?:Reactor|Rx3?|Mutiny)?(\w+)Grpc(?:Kt)?\.(?:\w+ImplBase|AsyncService)$/],
  // Those of coroutines and of reactive stubs take the request alone.
  handlers: /StreamObserver\)$|\((?:Mono|Flux|Flow|Empty|\w+Req(?:uest)?)\)$/,
  // Quarkus writes those.
  hasServiceTypes: true,
  typeAffixes: /(?:OrBuilder|Kt)$/,
};

export const grpc: Framework = { libraries: ["io.grpc", "net.devh.boot.grpc"], imports: /Grpc(?:Kt)?(?:\.|$)/, stubs };

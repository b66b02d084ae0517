// Tasks and channels, as tokio has them. The standard library's threads and channels have the same shape.
import { awaited, builtIn, type Expression, PROTOCOL, tuple, UNKNOWN } from "@vital/model";
import { generic, gives, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";

const resultOf = (type: Expression): Expression => builtIn("Result", type, UNKNOWN);
const handleOf = (type: Expression): Expression => builtIn("JoinHandle", type);
const CHANNEL = generic([], tuple([UNKNOWN, builtIn("Receiver", U)]));

export const tasks: Library = {
  types: {
    "JoinHandle ScopedJoinHandle": {
      typeParameters: [T],
      members: { [PROTOCOL.awaited]: resultOf(T), "join()": gives(resultOf(T)) },
    },
    "tokio:JoinSet": { typeParameters: [T], members: { "join_next()": gives(builtIn("Option", resultOf(T))) } },
    // Some give a result and others an option, and either is unwrapped alike.
    "Receiver UnboundedReceiver": {
      typeParameters: [T],
      members: {
        [PROTOCOL.awaited]: resultOf(T),
        [PROTOCOL.element]: T,
        [methods("recv try_recv recv_timeout blocking_recv recv_async")]: gives(resultOf(T)),
        [methods("borrow borrow_and_update")]: gives(T),
        [methods("iter try_iter into_iter")]: gives(builtIn("Iterator", T)),
      },
    },
  },
  values: {
    [methods("tokio:spawn tokio:spawn_local")]: generic([U], handleOf(awaited(U))),
    [methods("tokio:spawn_blocking std:spawn")]: generic([takes([], U)], handleOf(U)),
    [methods("tokio:timeout tokio:timeout_at")]: generic([UNKNOWN, U], resultOf(awaited(U))),
    [methods("tokio:channel tokio:unbounded_channel std:channel std:sync_channel")]: CHANNEL,
  },
};

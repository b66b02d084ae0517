// MockK, Mockito-Kotlin, Kotest and kotlin.test.
import { builtIn, type Expression, functionOf, UNKNOWN, union } from "@vital/model";
import { gathers, generic, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, endsWith } from "../../java/frameworks/types.ts";
import { extension, extensions, withReceiver } from "./signatures.ts";

const stubbing = (type: Expression): Expression => withReceiver(builtIn("KStubbing", type));

export const testing: Library = {
  types: {
    CapturingSlot: { typeParameters: [T], members: { ".captured": T } },
    KStubbing: { typeParameters: [T], members: { [methods("on onBlocking onGeneric")]: takes([withReceiver(T)]) } },
  },
  values: {
    // Java's takes a class, and Kotlin's a block.
    "mock()": gathers(union([stubbing(U), builtIn("Class", U)]), U),
    "mockk()": endsWith(withReceiver(U), U),
    "spyk()": generic([U], U),
    "mockkClass()": byClass(),
    "slot()": generic([], builtIn("CapturingSlot", U)),
    "argumentCaptor()": byClass(builtIn("ArgumentCaptor", U)),
    "verifyBlocking()": functionOf({
      typeParameters: [U],
      parameters: [U, withReceiver(U)],
      endsWithCallback: true,
      returns: UNKNOWN,
    }),
    [extensions("stub")]: extension(T, [stubbing(T)], T),
  },
  ofAnyReceiver: { "shouldBeInstanceOf shouldThrow assertIs assertFailsWith": generic([], U) },
};

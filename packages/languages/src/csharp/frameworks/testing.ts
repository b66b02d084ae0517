// Moq, NSubstitute, FakeItEasy, AutoFixture and xUnit.
import { builtIn, type Expression, functionOf } from "@vital/model";
import { generic, iterableOf, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { extensionKey, methodKey } from "../../facts/names.ts";
import { byType, OTHER_BASES, sequenceOf, taskOf } from "./types.ts";

const extensions = (names: string): string => names.split(" ").map(methodKey).map(extensionKey).join(" ");

const extension = (parameter: Expression): Expression =>
  functionOf({ typeParameters: [U], receiver: U, parameters: [parameter], optional: 1, returns: U });

export const testing: Library = {
  types: {
    Mock: {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        ".Object": T,
        [methods("Setup SetupGet SetupSet SetupProperty SetupSequence Verify VerifyGet VerifySet")]: takes([
          takes([T]),
        ]),
        "Of()": generic([takes([U])], U),
        "Get()": generic([U], builtIn("Mock", U)),
        "As()": byType(builtIn("Mock", U)),
      },
    },
  },
  values: {
    "Substitute:For() Substitute:ForPartsOf() A:Fake() A:Dummy()": byType(),
    "It:IsAny() It:Is() Arg:Any() Arg:Is() Arg:Do()": generic([takes([U])], U),
    "Assert:IsType() Assert:IsAssignableFrom() Assert:Throws()": byType(),
    "Assert:ThrowsAsync()": byType(taskOf(U)),
    "Assert:Single() Assert:All() Assert:Contains() Assert:DoesNotContain() Assert:Collection()": functionOf({
      typeParameters: [U],
      parameters: [iterableOf(U), takes([U])],
      isVariadic: true,
      returns: U,
    }),
    [extensions("Received DidNotReceive ReceivedWithAnyArgs DidNotReceiveWithAnyArgs")]: extension(builtIn("int")),
    [extensions("When WhenForAnyArgs")]: extension(takes([U])),
  },
  ofAnyReceiver: {
    "Freeze`1 Create`1": byType(),
    "CreateMany`1": byType(sequenceOf(U)),
    "GetMock`1": byType(builtIn("Mock", U)),
  },
};

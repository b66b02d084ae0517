// Mockito, JUnit, AssertJ and Reactor's StepVerifier.
import { builtIn, type Expression, overloads, union } from "@vital/model";
import { gathers, generic, gives, iterableOf, methods, T, takes, U } from "../../facts/built-ins.ts";
import { exactly, type Library } from "../../facts/libraries.ts";
import { byClass, listOf, OTHER_BASES, optionalOf, SELF } from "./types.ts";

const ITSELF = generic([U], U);
const STUBBING = methods(
  "doReturn doThrow doAnswer doNothing doCallRealMethod willReturn willThrow willAnswer willDoNothing",
);
const CLASS_OR_INSTANCE = generic([union([builtIn("Class", U), U])], U);
const assertionOf = (type: Expression): Expression => builtIn("<Assert>", type);

export const testing: Library = {
  types: {
    Stubber: {
      extends: [OTHER_BASES],
      members: { [STUBBING]: gives(SELF), [methods("when whenever given")]: ITSELF },
    },
    InOrder: { extends: [OTHER_BASES], members: { "verify()": ITSELF } },
    "<Then>": { typeParameters: [T], members: { "should()": gives(T) } },
    "ArgumentCaptor KArgumentCaptor": {
      typeParameters: [T],
      members: {
        [methods("capture getValue")]: gives(T),
        ".firstValue .secondValue .lastValue": T,
        "getAllValues()": gives(listOf(T)),
        "forClass()": byClass(builtIn("ArgumentCaptor", U)),
      },
    },
    "<Assert>": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [methods("as describedAs isNotNull isNotEmpty isPresent hasSize isEqualTo isInstanceOf")]: gives(SELF),
        [methods("satisfies matches")]: takes([takes([T])], SELF),
      },
    },
    "<AssertEach>": {
      typeParameters: [T],
      extends: [OTHER_BASES],
      members: {
        [methods("as describedAs isNotNull isNotEmpty isPresent hasSize")]: gives(SELF),
        [methods(
          "allSatisfy anySatisfy noneSatisfy satisfiesExactly allMatch anyMatch noneMatch filteredOn hasValueSatisfying",
        )]: gathers(takes([T]), SELF),
        [methods("extracting map")]: generic([takes([T], U)], builtIn("<AssertEach>", U)),
        [methods("first last element singleElement get")]: gives(assertionOf(T)),
      },
    },
    StepVerifier: {
      typeParameters: [T],
      members: {
        "create()": generic([iterableOf(U)], builtIn("StepVerifier", U)),
        [methods("assertNext consumeNextWith expectNextMatches thenConsumeWhile")]: takes([takes([T])], SELF),
        [methods("expectNext expectNextCount expectSubscription then thenAwait")]: gives(SELF),
      },
    },
  },
  values: {
    [methods("mock spy")]: CLASS_OR_INSTANCE,
    [methods("verify eq same")]: ITSELF,
    [methods("any isA nullable assertThrows assertThrowsExactly assertInstanceOf")]: byClass(),
    [methods("argThat assertArg")]: generic([takes([U])], U),
    [STUBBING]: gives(builtIn("Stubber")),
    "inOrder()": gives(builtIn("InOrder")),
    "BDDMockito:then()": generic([U], builtIn("<Then>", U)),
    "assertThat()": overloads([
      exactly([builtIn("Iterable", U)], builtIn("<AssertEach>", U), [U]),
      exactly([optionalOf(U)], builtIn("<AssertEach>", U), [U]),
      exactly([U], assertionOf(U), [U]),
    ]),
  },
};

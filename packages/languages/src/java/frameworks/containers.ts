// What gives an instance of the class that it is asked for: Spring's, Guice's, CDI's and Dagger's containers, and mappers.
import { builtIn } from "@vital/model";
import { gives, methods, T, takes, U } from "../../facts/built-ins.ts";
import type { Library } from "../../facts/libraries.ts";
import { byClass, listOf, OTHER_BASES, streamOf } from "./types.ts";

export const containers: Library = {
  types: {
    "ObjectProvider ObjectFactory": {
      typeParameters: [T],
      extends: [builtIn("Iterable", T), OTHER_BASES],
      members: {
        [methods("getObject getIfAvailable getIfUnique")]: gives(T),
        [methods("ifAvailable ifUnique")]: takes([takes([T])]),
        [methods("stream orderedStream")]: gives(streamOf(T)),
      },
    },
    Instance: {
      typeParameters: [T],
      extends: [builtIn("Iterable", T), OTHER_BASES],
      members: { "get()": gives(T), "stream()": gives(streamOf(T)), "select()": byClass(builtIn("Instance", U)) },
    },
    // Dagger's, Spring's and Kotlin's.
    Lazy: { typeParameters: [T], members: { [methods("get getValue")]: gives(T) } },
    ServiceLoader: {
      typeParameters: [T],
      extends: [builtIn("Iterable", T)],
      members: { "load()": byClass(builtIn("ServiceLoader", U)) },
    },
  },
  ofAnyReceiver: {
    "getBean createBean getInstance getService getMapper getAnnotation findAnnotation getAttribute unwrap": byClass(),
    "readValue treeToValue convertValue fromJson parseObject toBean": byClass(),
    "parseArray readValues": byClass(listOf(U)),
    getBeanProvider: byClass(builtIn("ObjectProvider", U)),
    getProvider: byClass(builtIn("Provider", U)),
    getBeansOfType: byClass(builtIn("Map", builtIn("String"), U)),
  },
};

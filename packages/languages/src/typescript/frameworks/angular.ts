import { builtIn, type Expression, PROTOCOL, UNKNOWN, union } from "@vital/model";
import { generic, gives, T, takes, U } from "../../facts/built-ins.ts";
import { arrayOf } from "../types.ts";
import { byClass, type Framework, from, genericIn, promiseOf, SELF, shape, token } from "./framework.ts";
import { observableOf } from "./rxjs.ts";

const core = (names: string): string => from("@angular/core", names);
export const signalOf = (type: Expression): Expression => builtIn(core("Signal"), type);
const fixtureOf = (type: Expression): Expression => builtIn("@angular/core/testing:ComponentFixture", type);
/** A function whose `required` form is the same. */
const orRequired = (call: Expression): Expression => shape({ [`${PROTOCOL.call} required`]: call });
/** `read` says what a query gives, in place of the class that it looks for. */
const querying = (result: Expression): Expression =>
  genericIn([T, U], [gives(T), shape({ read: gives(U) })], signalOf(result));
const queried = shape({ [PROTOCOL.rest]: union([U, T]) });

export const angular: Framework = {
  types: {
    [core("InjectionToken ProviderToken Type")]: token,
    [core("Injector EnvironmentInjector")]: { members: { get: byClass(), create: gives(SELF) } },
    [core("Signal WritableSignal InputSignal ModelSignal InputSignalWithTransform")]: {
      typeParameters: [T],
      members: {
        [PROTOCOL.call]: gives(T),
        set: takes([T]),
        update: takes([takes([T], T)]),
        asReadonly: gives(SELF),
      },
    },
    [core("ComponentRef")]: { typeParameters: [T], members: { instance: T } },
    [core("ViewContainerRef")]: { members: { createComponent: byClass(builtIn(core("ComponentRef"), U)) } },
    [core("QueryList")]: {
      typeParameters: [T],
      extends: [arrayOf(T)],
      members: { "first last": T, get: gives(T), toArray: gives(arrayOf(T)) },
    },
    "@angular/core/testing:TestBed": {
      members: {
        "inject get": byClass(),
        createComponent: byClass(fixtureOf(U)),
        runInInjectionContext: generic([gives(U)], U),
        "configureTestingModule overrideComponent overrideProvider": gives(SELF),
      },
    },
    "@angular/core/testing:ComponentFixture": {
      typeParameters: [T],
      members: {
        componentInstance: T,
        componentRef: builtIn(core("ComponentRef"), T),
        debugElement: shape({ injector: builtIn(core("Injector")) }),
      },
    },
    "@angular/common/http:HttpClient": {
      members: { "get post put patch delete request": generic([], observableOf(U)) },
    },
    "@angular/material/dialog:MatDialog": {
      members: { open: byClass(builtIn("@angular/material/dialog:MatDialogRef", U)) },
    },
    "@angular/material/dialog:MatDialogRef": { typeParameters: [T], members: { componentInstance: T } },
  },
  values: {
    [core("inject")]: byClass(),
    [core("forwardRef untracked")]: generic([gives(U)], U),
    [core("runInInjectionContext")]: generic([UNKNOWN, gives(U)], U),
    [core("signal")]: generic([U], signalOf(U)),
    [core("computed linkedSignal")]: generic([gives(U)], signalOf(U)),
    [core("input model")]: orRequired(generic([U], signalOf(U))),
    [core("viewChild contentChild")]: orRequired(querying(queried)),
    [core("viewChildren contentChildren")]: querying(arrayOf(queried)),
    [core("resource")]: generic([shape({ loader: gives(promiseOf(U)) })], shape({ value: signalOf(U) })),
    "@angular/core/rxjs-interop:toSignal": generic([observableOf(U)], signalOf(U)),
    "@angular/core/rxjs-interop:toObservable": generic([signalOf(U)], observableOf(U)),
  },
};

import { angular } from "./angular.ts";
import { containers } from "./containers.ts";
import type { Framework } from "./framework.ts";
import { jotai } from "./jotai.ts";
import { koa } from "./koa.ts";
import { lodashFunctions } from "./lodash.ts";
import { mobx } from "./mobx.ts";
import { mongoose } from "./mongoose.ts";
import { nest } from "./nest.ts";
import { ngrx } from "./ngrx.ts";
import { pinia } from "./pinia.ts";
import { queries } from "./queries.ts";
import { reactTypes } from "./react.ts";
import { redux } from "./redux.ts";
import { observables } from "./rxjs.ts";
import { sequelize } from "./sequelize.ts";
import { svelte } from "./svelte.ts";
import { testRunners } from "./test-runners.ts";
import { typeorm } from "./typeorm.ts";
import { utilityTypes } from "./utility-types.ts";
import { valtio } from "./valtio.ts";
import { vueReactivity } from "./vue.ts";
import { vueComponents } from "./vue-components.ts";
import { zustandStores } from "./zustand.ts";

export const frameworks: readonly Framework[] = [
  angular,
  containers,
  jotai,
  koa,
  lodashFunctions,
  mobx,
  mongoose,
  nest,
  ngrx,
  observables,
  pinia,
  queries,
  reactTypes,
  redux,
  sequelize,
  testRunners,
  svelte,
  typeorm,
  utilityTypes,
  valtio,
  vueComponents,
  vueReactivity,
  zustandStores,
];

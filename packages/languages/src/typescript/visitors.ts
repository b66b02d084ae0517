import type { Visitors } from "../facts/scope.ts";
import { assignmentVisitors } from "./assignments.ts";
import { classVisitors } from "./classes.ts";
import { conditionVisitors } from "./conditions.ts";
import { functionVisitors } from "./functions.ts";
import { importExportVisitors } from "./imports-exports.ts";
import { referenceVisitors } from "./references.ts";
import { typeDeclarationVisitors } from "./type-declarations.ts";
import { variableVisitors } from "./variables.ts";

export const visitors: Visitors[] = [
  functionVisitors,
  classVisitors,
  conditionVisitors,
  typeDeclarationVisitors,
  variableVisitors,
  assignmentVisitors,
  importExportVisitors,
  referenceVisitors,
];

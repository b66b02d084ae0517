import type { Visitors } from "../facts/scope.ts";
import { assignmentVisitors } from "./assignments.ts";
import { classVisitors } from "./classes.ts";
import { conditionVisitors } from "./conditions.ts";
import { docVisitors } from "./doc-comments.ts";
import { functionVisitors } from "./functions.ts";
import { importExportVisitors } from "./imports-exports.ts";
import { objectLiteralVisitors } from "./object-literals.ts";
import { referenceVisitors } from "./references.ts";
import { typeDeclarationVisitors } from "./type-declarations.ts";
import { variableVisitors } from "./variables.ts";

export const visitors: Visitors[] = [
  functionVisitors,
  objectLiteralVisitors,
  docVisitors,
  classVisitors,
  conditionVisitors,
  typeDeclarationVisitors,
  variableVisitors,
  assignmentVisitors,
  importExportVisitors,
  referenceVisitors,
];

import { writeGraph } from "@vital/walks/formats";
import * as z from "zod";
import { exportRows } from "../export-rows.ts";
import { operation } from "../operation.ts";
import { request } from "../schemas.ts";

export const exportGraphOperation = operation({
  summary: "Gives the whole graph as one XML document.",
  input: request({ format: z.enum(["graphml", "gexf"], { error: "must be graphml or gexf" }) }),
  run: ({ format }, { store }) => writeGraph(exportRows(store), format),
});

export { type Catalog, type RepoCatalog, toSurfaceIndex } from "./catalog.ts";
export { keys } from "./keys.ts";
export { resolveFile } from "./resolve-file.ts";
export { World } from "./world.ts";

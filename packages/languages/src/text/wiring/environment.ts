import type { ConfigurationReader } from "@vital/model";
import { asSettings } from "./documents.ts";

/** A real `.env` file is never read, but its example is. */
export const environmentFile: ConfigurationReader = {
  paths: /(^|\/)(\.env[\w.-]*|[\w.-]+\.env(\.\w+)?|env\.\w+)$/,
  read: ({ values }) => asSettings(values()),
};

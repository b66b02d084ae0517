import { builtIn } from "@vital/model";
import { gives, U } from "../../facts/built-ins.ts";
import { byClass, type Framework, from, identity, promiseOf, SELF, shape } from "./framework.ts";

const container = builtIn("@nestjs/core:ModuleRef");
const builder = builtIn("@nestjs/testing:TestingModuleBuilder");

export const nest: Framework = {
  types: {
    [[
      from("@nestjs/core", "ModuleRef NestApplication"),
      from("@nestjs/common", "INestApplication INestApplicationContext INestMicroservice"),
      "@nestjs/platform-express:NestExpressApplication @nestjs/platform-fastify:NestFastifyApplication",
      "@nestjs/testing:TestingModule",
    ].join(" ")]: {
      members: {
        get: byClass(),
        "resolve create": byClass(promiseOf(U)),
        "select createNestApplication createNestMicroservice": gives(SELF),
        init: gives(promiseOf(SELF)),
      },
    },
    "@nestjs/testing:TestingModuleBuilder": {
      members: {
        compile: gives(promiseOf(container)),
        "useMocker setLogger": gives(SELF),
        "overrideProvider overrideGuard overrideInterceptor overrideFilter overridePipe overrideModule": gives(
          shape({ "useValue useClass useFactory useModule": gives(builder) }),
        ),
      },
    },
  },
  values: {
    "@nestjs/core:NestFactory": shape({
      "create createApplicationContext createMicroservice": gives(promiseOf(container)),
    }),
    "@nestjs/testing:Test": shape({ createTestingModule: gives(builder) }),
    [from("@nestjs/mapped-types @nestjs/swagger @nestjs/graphql", "PartialType PickType OmitType")]: identity,
  },
};

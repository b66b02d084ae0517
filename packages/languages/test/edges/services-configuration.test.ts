import { checkLinks } from "@vital/testing/check-edges";

const serving = (name) => `
  const app = require("express")();
  function ${name}() {}
  app.get("/items/:id", ${name});`;

const services = { "cart/app.js": serving("inCart"), "stock/app.js": serving("inStock") };

const asking = (url) => ({ ...services, "web/page.js": `export const load = (id) => fetch(${url} + id);` });

const toStock = ["load > GET /items/{id} > inStock"];

checkLinks("without configuration, two servers of one path are both guessed", asking('process.env.OTHER + "/items/"'), [
  "load > GET /items/{id} > inCart ?",
  "load > GET /items/{id} > inStock ?",
]);

checkLinks(
  "an example of the environment gives a setting",
  { ...asking('process.env.OTHER + "/"'), "web/.env.example": '# Where\r\nexport OTHER="http://stock:3000/items"\r\n' },
  toStock,
);

checkLinks(
  "Compose gives a service its environment, and names the folder or image behind a host",
  {
    ...asking('process.env.OTHER + "/items/"'),
    "deploy/compose.yaml": `
      x-common: &common
        restart: always
      services:
        front:
          <<: *common
          build: ../web
          environment: [OTHER=http://warehouse:3000]
        warehouse:
          image: acme/stock:1.2`,
  },
  toStock,
);

checkLinks(
  "a published port names its service",
  {
    ...asking('"http://localhost:8001/items/"'),
    "stock/docker-compose.yml": 'services:\n  app:\n    build: .\n    ports: ["8001:80"]',
  },
  toStock,
);

checkLinks(
  "Kubernetes gives settings and an ingress's rules",
  {
    ...asking('process.env.OTHER + "/items/"'),
    "deploy/all.yaml": `
      kind: ConfigMap
      data: { OTHER: /warehouse }
      ---
      kind: Ingress
      metadata:
        annotations: { nginx.ingress.kubernetes.io/rewrite-target: /$2 }
      spec:
        rules:
          - http:
              paths: [{ path: "/warehouse(/|$)(.*)", backend: { service: { name: stock } } }]`,
  },
  toStock,
);

checkLinks(
  "nginx replaces a location's path only if the target has one",
  {
    ...services,
    "web/page.js": `
      export const one = () => fetch("/shop/items/1");
      export const other = () => fetch("/items/1");`,
    "web/nginx.conf": `
      upstream pool { server cart:3000; }
      server {
        location /shop/ { 
          proxy_pass http://stock:3000/;
        }
        location /items {
          # proxy_pass http://stock;
          proxy_pass http://pool;
        }
      }`,
  },
  ["one > GET /items/{id} > inStock", "other > GET /items/{id} > inCart"],
);

checkLinks(
  "Traefik's labels strip a prefix",
  {
    ...asking('"/warehouse/items/"'),
    "deploy/compose.yaml": `
      services:
        stock:
          image: stock
          labels:
            - traefik.http.routers.stock.rule=PathPrefix("/warehouse")
            - traefik.http.middlewares.strip.stripprefix.prefixes=/warehouse`,
  },
  toStock,
);

checkLinks(
  "Envoy's routes rewrite a prefix",
  {
    ...asking('"/warehouse/items/"'),
    "deploy/envoy.yaml": `
      static_resources:
        virtual_hosts:
          - routes: [{ match: { prefix: /warehouse/ }, route: { cluster: stock, prefix_rewrite: / } }]`,
  },
  toStock,
);

checkLinks(
  "a file that does not parse costs only itself",
  { ...asking('"http://stock/items/"'), "web/compose.yaml": "services:\n  a: [\n\t*missing: }" },
  toStock,
);

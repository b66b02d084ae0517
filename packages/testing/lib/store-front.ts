// Three services that talk over HTTP: web asks orders, which asks billing.

export const STORE_FRONT = {
  "orders/paths.js": 'export const ORDERS = "/api/orders";\n',
  "orders/app.js": `
    import express from "express";
    import { requireUser } from "./auth.js";
    import { cancel, find, place, recent } from "./handlers.js";
    import { ORDERS } from "./paths.js";

    export const app = express();
    const orders = express.Router();
    orders.post(
      "/",
      requireUser,
      place,
    );
    orders.get("/recent", recent);
    orders.get("/:id", find);
    orders.delete("/:id", cancel);
    app.use(ORDERS, orders);
    app.get("/health", (req, res) => res.send("ok"));
  `,
  "orders/auth.js": "export function requireUser(req, res, next) {\n  next();\n}\n",
  "orders/handlers.js": `
    export async function place(req, res) {
      await fetch("http://billing:8080/charges", { method: "POST" });
    }
    export function find(req, res) {}
    export function recent(req, res) {}
    export function cancel(req, res) {}
  `,
  "orders/test/orders.test.js": `
    export async function testPlacing() {
      await fetch("http://localhost:3000/api/orders", { method: "POST" });
    }
    export async function testCancelling() {
      await fetch("http://localhost:3000/api/orders/7", { method: "DELETE" });
    }
  `,
  "billing/server.js": `
    import express from "express";

    const app = express();
    function fee(amount) {
      return amount / 50;
    }
    function debit(req, res) {
      res.json(fee(req.body.amount));
    }
    app.post("/charges", debit);
  `,
  "web/shop.js": `
    export async function checkout(basket) {
      await fetch("/api/orders", { method: "POST", body: basket });
    }
    export const load = (id) => fetch(\`/api/orders/\${id}\`);
    export function others() {
      fetch("/api/coupons");
      fetch("https://api.stripe.com/v1/tokens", { method: "POST" });
      fetch(window.next);
    }
  `,
};

import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "api/main.py": `
    def make(app):
        @app.get("/users/{id}")
        def user(id): ...
        @app.get("/users/{id}/orders")
        def orders(id): ...`,
};

const built = {
  template: `f"{BASE}/users/{id}/orders"`,
  percent: `"%s/users/%d/orders" % (BASE, id)`,
  percent_by_name: `"%(base)s/users/%(id)s/orders" % {"base": BASE, "id": id}`,
  percent_of_constant: "BASE + PERCENT % id",
  formatted: `"{}/users/{id}/{}".format(BASE, "orders", id=id)`,
  format_of_constant: `BRACED.format(id=id, what="orders")`,
  adjacent: `("/users/" f"{id}" "/orders")`,
  added: `BASE.rstrip("/") + "/users/" + str(id) + "/orders"`,
  joined: `"/".join([BASE, "users", quote(id), "orders"])`,
  url_joined: `urljoin("http://localhost/docs/", f"/users/{id}/orders")`,
  path_joined: `posixpath.join(BASE, "users", id, "orders")`,
  enumerated: `f"/users/{id}/{Part.ORDERS.value}"`,
};

checkLinks(
  "each way to build a string gives its pattern",
  {
    ...server,
    "web/use.py": [
      "import enum, posixpath",
      "from urllib.parse import quote, urljoin",
      `BASE = "http://localhost:8000"`,
      `PERCENT = "/users/%s/orders"`,
      `BRACED = "/users/{id}/{what}"`,
      `class Part(enum.Enum):\n    ORDERS = "orders"`,
      ...Object.entries(built).map(([name, url]) => `def ${name}(http, id):\n    http.get(${url})`),
      `def appended(http, id):\n    url = f"/users/{id}"\n    url += "/orders"\n    http.get(url)`,
      `def listed(http, id):\n    parts = ["", "users", id]\n    parts.append("orders")\n    http.get("/".join(parts))`,
    ].join("\n"),
  },
  [...Object.keys(built), "appended", "listed"].map((name) => `${name} > GET /users/{id}/orders > make.orders`),
);

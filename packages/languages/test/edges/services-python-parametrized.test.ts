import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "a parametrized test sends each row of its table",
  {
    "api/main.py": `
      from fastapi import FastAPI
      app = FastAPI()

      @app.get("/users")
      def users(): ...

      @app.post("/users")
      def add_user(): ...

      @app.get("/teams")
      def teams(): ...

      @app.post("/teams")
      def add_team(): ...`,
    "api/tests/test_access.py": `
      import pytest

      @pytest.mark.parametrize("method, path", [("GET", "/users"), ("POST", "/teams")])
      def test_rows(client, method, path):
          client.request(method, path)

      @pytest.mark.slow
      @pytest.mark.parametrize("path", ["/users", "/teams"])
      def test_paths(client, path):
          client.get(path)`,
  },
  [
    "test_rows > GET /users > users",
    "test_rows > POST /teams > add_team",
    "test_paths > GET /users > users",
    "test_paths > GET /teams > teams",
  ],
);

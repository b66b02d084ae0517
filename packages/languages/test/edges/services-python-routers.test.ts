import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "FastAPI's routes have the prefixes of their routers, of settings and of mounts",
  {
    "api/app/config.py": `
      from pydantic import Field
      from pydantic_settings import BaseSettings
      class Settings(BaseSettings):
          API_ROOT: str = "/api/v1"
          admin_prefix: str = Field(default="/admin")
      def get_settings() -> Settings: return Settings()
      settings = get_settings()`,
    "api/app/users.py": `
      from fastapi import APIRouter
      class GuardedRouter(APIRouter):
          def __init__(self, **kwargs): super().__init__(**kwargs)
      router = GuardedRouter(prefix="/users")
      @router.get("")
      async def index(): ...
      @router.api_route("/{id:int}", methods=["PUT", "PATCH"])
      def change(id): ...
      class Controller:
          @router.delete(path="/{id}")
          def remove(self, id): ...
      def late(): ...
      router.post("/late")(late)`,
    "api/app/orders.py": `
      import fastapi
      class Orders:
          def __init__(self):
              self.router = fastapi.APIRouter(prefix="/orders")
              self.router.add_api_route("/", self.place, methods=["POST"])
          def place(self): ...
      def add_health(target):
          @target.get("/health")
          def health(): ...`,
    "api/app/main.py": `
      from fastapi import APIRouter, FastAPI
      from app import orders, users
      from app.config import settings
      def create_app():
          app, admin, v1 = FastAPI(), FastAPI(), APIRouter()
          for each in [users.router, orders.Orders().router]:
              v1.include_router(each)
          app.include_router(v1, prefix=settings.API_ROOT)
          orders.add_health(admin)
          app.mount(settings.admin_prefix, admin)
          return app`,
  },
  [],
  [
    "GET /api/v1/users > index",
    "PUT /api/v1/users/{id} > change",
    "PATCH /api/v1/users/{id} > change",
    "DELETE /api/v1/users/{id} > Controller.remove",
    "POST /api/v1/users/late > late",
    "POST /api/v1/orders > Orders.place",
    "GET /admin/health > add_health.health",
  ],
);

checkLinks(
  "Starlette's routes are values in lists",
  {
    "api/main.py": `
      from starlette.applications import Starlette
      from starlette.endpoints import HTTPEndpoint
      from starlette.routing import Mount, Route
      def home(request): ...
      class User(HTTPEndpoint):
          def get(self, request): ...
          def put(self, request): ...
      users = [Route("/{id}", User, name="one")]
      app = Starlette(routes=[Route("/home", endpoint=home, methods=["POST"]), Mount("/users", routes=users, name="users")])`,
    "api/test_main.py": `
      from starlette.testclient import TestClient
      from main import app
      def test_one():
          with TestClient(app) as browser:
              browser.put(app.url_path_for("users:one", id=1))`,
  },
  ["test_one > PUT /users/{id} > User.put"],
  ["POST /home > home", "GET /users/{id} > User.get", "PUT /users/{id} > User.put"],
);

checkLinks(
  "a blueprint's prefix is a default, and its name starts those of its routes",
  {
    "api/shop/auth/__init__.py": `
      from flask import Blueprint
      bp = Blueprint("auth", __name__, url_prefix="/ignored")
      tokens = Blueprint("tokens", __name__, url_prefix="/tokens")
      bp.register_blueprint(tokens)
      unseen = Blueprint("unseen", __name__, url_prefix="/plugins")`,
    "api/shop/auth/views.py": `
      from flask import request
      from flask.views import MethodView
      from shop.auth import bp, tokens, unseen
      @bp.route("/login", methods=("GET", "POST"))
      def login(): return request.args.get("/next")
      @tokens.delete("/<int:id>", endpoint="revoke")
      def remove(id): ...
      @unseen.route("/")
      def plugins(): ...
      class Keys(MethodView):
          def get(self, id): ...
          def post(self): ...
      keys = Keys.as_view("keys")
      bp.add_url_rule("/keys", view_func=keys, methods=["POST"])
      bp.add_url_rule("/keys/<id>", view_func=keys, methods=["GET"])`,
    "api/shop/__init__.py": `
      from flask import Flask
      def create_app():
          app = Flask(__name__)
          from shop.auth import bp as auth
          app.register_blueprint(auth, url_prefix="/auth")
          return app`,
    "api/tests/conftest.py": `
      import pytest
      from shop import create_app
      @pytest.fixture
      def browser():
          with create_app().test_client() as made:
              yield made`,
    "api/tests/test_auth.py": `
      from flask import url_for
      def test_revoke(browser): browser.delete(url_for("auth.tokens.revoke", id=1))
      def test_open(browser): browser.open("/auth/keys", method="POST").json.get("plugins")
      def test_context(app):
          with app.test_request_context("/auth/login", method="POST"): ...`,
  },
  ["test_revoke > DELETE /auth/tokens/{id} > remove", "test_open > POST /auth/keys > Keys.post"],
  [
    "GET /auth/login > login",
    "POST /auth/login > login",
    "DELETE /auth/tokens/{id} > remove",
    "GET /plugins > plugins",
    "POST /auth/keys > Keys.post",
    "GET /auth/keys/{id} > Keys.get",
  ],
);

checkLinks(
  "Flask's extensions serve a class's methods",
  {
    "api/restx.py": `
      from flask import Blueprint, Flask
      from flask_restx import Api, Namespace, Resource
      cats, dogs = Namespace("cats"), Namespace("dogs")
      @cats.route("/<id>", "/by-id/<id>")
      class Cat(Resource):
          def get(self, id): ...
      @dogs.route("")
      class Dogs(Resource):
          def post(self): ...
      blueprint = Blueprint("api", __name__, url_prefix="/v1")
      api = Api(blueprint)
      api.add_namespace(cats)
      api.add_namespace(dogs, "/hounds")
      birds = api.namespace("birds")
      birds.add_resource(Dogs, "/all")
      Flask(__name__).register_blueprint(blueprint)`,
    "api/restful.py": `
      import flask_restful
      class Todo(flask_restful.Resource):
          def delete(self, id): ...
      api = flask_restful.Api(prefix="/v2")
      def scoped(url): return "/org" + url
      def add(resource, *urls): api.add_resource(resource, *[scoped(url) for url in urls])
      api.add_resource(Todo, "/todos/<int:id>")
      add(Todo, "/a", "/b")`,
    "api/smorest.py": `
      from flask.views import MethodView
      from flask_smorest import Api, Blueprint
      blp = Blueprint("pets", "pets", url_prefix="/pets")
      @blp.route("/")
      class Pets(MethodView):
          def put(self): ...
      Api().register_blueprint(blp, url_prefix="/v3/pets")`,
    "api/builder.py": `
      from flask_appbuilder.api import BaseApi, expose
      class Charts(BaseApi):
          resource_name = "chart"
          @expose("/<pk>/data", methods=("POST",))
          def data(self, pk): ...`,
  },
  [],
  [
    "GET /v1/cats/{id} > Cat.get",
    "GET /v1/cats/by-id/{id} > Cat.get",
    "POST /v1/hounds > Dogs.post",
    "POST /v1/birds/all > Dogs.post",
    "DELETE /v2/todos/{id} > Todo.delete",
    "DELETE /v2/org/a > Todo.delete",
    "DELETE /v2/org/b > Todo.delete",
    "PUT /v3/pets > Pets.put",
    "POST /api/v1/chart/{pk}/data > Charts.data",
  ],
);

checkLinks(
  "aiohttp, Tornado, Sanic, Litestar and Falcon",
  {
    "api/with_aiohttp.py": `
      from aiohttp import web
      routes = web.RouteTableDef()
      @routes.post("/table")
      async def table(request): ...
      async def listed(request): ...
      class View(web.View):
          async def put(self): ...
      def add_more(app):
          app.router.add_get("/more", listed)
          app.router.add_route("DELETE", "/more", listed)
      inner = web.Application()
      inner.add_routes(routes)
      inner.router.add_routes([web.get("/listed", listed), web.view("/view", View)])
      add_more(inner)
      web.Application().add_subapp("/aio", inner)`,
    "api/with_tornado.py": `
      import tornado.web
      class Story(tornado.web.RequestHandler):
          def get(self, id): ...
      class Site(tornado.web.Application):
          def __init__(self):
              handlers = [(r"/tornado/([0-9]+)", Story), tornado.web.url(r"/named/(?P<id>\\w+)", Story, name="story")]
              super().__init__(handlers, debug=True)`,
    "api/with_sanic.py": `
      from sanic import Blueprint, Sanic
      bp = Blueprint("books", url_prefix="/books")
      @bp.get("/<id:int>")
      async def book(request, id): ...
      app = Sanic("shop")
      app.blueprint(Blueprint.group(bp, url_prefix="/sanic", version=2))
      app.add_route(book, "/book", methods=["POST"])`,
    "api/with_litestar.py": `
      from litestar import Controller, Litestar, Router, get, post
      class Notes(Controller):
          path = "/notes"
          @get("/{id:int}")
          async def one(self, id): ...
      @post(["/ping"])
      async def ping(): ...
      app = Litestar([Router("/lite", route_handlers=[Notes, ping])])`,
    "api/with_falcon.py": `
      import falcon
      class Images:
          def on_get(self, req, resp): ...
          def on_put_item(self, req, resp, id): ...
      app = falcon.App()
      app.add_route("/images", Images())
      app.add_route("/images/{id}", Images(), suffix="item")`,
  },
  [],
  [
    "POST /aio/table > table",
    "GET /aio/listed > listed",
    "PUT /aio/view > View.put",
    "GET /aio/more > listed",
    "DELETE /aio/more > listed",
    "GET /tornado/{} > Story.get",
    "GET /named/{id} > Story.get",
    "GET /v2/sanic/books/{id} > book",
    "POST /book > book",
    "GET /lite/notes/{id} > Notes.one",
    "POST /lite/ping > ping",
    "GET /images > Images.on_get",
    "PUT /images/{id} > Images.on_put_item",
  ],
);

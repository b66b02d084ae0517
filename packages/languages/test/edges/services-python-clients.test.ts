import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "users/main.py": `
    from fastapi import FastAPI
    app = FastAPI()
    @app.get("/v1/users/{id}")
    def show(id): ...
    @app.post("/v1/users")
    def create(): ...
    @app.get("/name")
    def name(): ...`,
};

const [SHOW, CREATE] = ["GET /v1/users/{id} > show", "POST /v1/users > create"];

checkLinks(
  "the usual clients, with their base URLs",
  {
    ...server,
    "web/use.py": `
      import http.client, os, aiohttp, httpx, requests, urllib3
      from urllib.request import Request, urlopen
      from fastapi import Depends
      from typing import Annotated
      BASE = os.environ.get("USERS_URL", "http://localhost:8000") + "/v1"
      shared = None
      def start():
          global shared
          shared = httpx.AsyncClient(base_url=BASE)
      def plain(id): return requests.get(f"{BASE}/users/{id}").json().get("name")
      def session():
          with requests.Session() as s: s.request("post", url=BASE + "/users").headers.get("name")
      async def started(): await shared.post("users")
      async def with_aiohttp(id):
          async with aiohttp.ClientSession(os.getenv("USERS_URL")) as s, s.get(f"/v1/users/{id}") as r: ...
      def with_urllib(body): urlopen(Request(BASE + "/users"), data=body.encode())
      def with_urllib3(): urllib3.PoolManager().request("POST", BASE + "/users")
      def with_connection(): http.client.HTTPConnection("localhost", 8000).request("GET", "/v1/users/1")
      def make():
          with httpx.Client(base_url=BASE) as made: yield made
      def injected(c: Annotated[httpx.Client, Depends(make)]): c.post("/users")
      def call(method, url): return getattr(requests, method.lower())(BASE + url)
      def chosen(): call("POST", "/users")
      def outside(): requests.post("https://example.com/v1/users")
      def no_request(options, load):
          options.get("name")
          load().get("name")`,
  },
  [
    ...["plain", "with_aiohttp", "with_connection"].map((caller) => `${caller} > ${SHOW}`),
    ...["session", "started", "with_urllib", "with_urllib3", "injected", "chosen"].map(
      (caller) => `${caller} > ${CREATE}`,
    ),
  ],
);

checkLinks(
  "a wrapper's caller, and a method of an SDK, make the request",
  {
    ...server,
    "web/settings.py": `USERS_API = "http://localhost:8000/v1"`,
    "web/wrapper.py": `
      import requests
      from django.conf import settings
      class Base:
          def __init__(self, base_url):
              self.base_url = base_url.rstrip("/")
              self.session = requests.Session()
          def _request(self, method, path, **kwargs):
              return self.session.request(method, f"{self.base_url}/{path.lstrip('/')}", **kwargs)
          def post(self, path, **kwargs): return self._request("POST", path, **kwargs)
      class Users(Base):
          def __init__(self): super().__init__(settings.USERS_API)
          def one(self, id): return self._request("GET", f"/users/{id}")
          def add(self, user): return self.post("users", json=user)
      def page(): Users().one(1)`,
    "web/generated.py": `
      from uplink import Consumer, get
      class UsersApi:
          def old(self): return self.api_client.call_api("/v1/users/{id}", "GET", {})
          def new(self): return self.api_client.param_serialize(method="POST", resource_path="/v1/users")
      def _get_kwargs(id):
          _kwargs = {"method": "get", "url": "/v1/users/{id}".format(id=id)}
          return _kwargs
      def sync_detailed(id, *, client):
          kwargs = _get_kwargs(id=id)
          return client.get_httpx_client().request(**kwargs)
      class Declared(Consumer):
          @get("v1/users/{id}")
          def user(self, id): ...`,
    "web/locustfile.py": `
      from locust import HttpUser, task
      class Visitor(HttpUser):
          @task
          def join(self): self.client.post("/v1/users", name="join")
      class Stranger(HttpUser):
          host = "https://example.com"
          @task
          def join(self): self.client.post("/v1/users")`,
  },
  [
    ...["Users.one", "UsersApi.old", "sync_detailed", "Declared.user"].map((caller) => `${caller} > ${SHOW}`),
    ...["Users.add", "UsersApi.new", "Visitor.join"].map((caller) => `${caller} > ${CREATE}`),
  ],
);

checkLinks(
  "a test client means its own application, and a stand-in is no client",
  {
    ...server,
    "other/main.py": server["users/main.py"],
    "users/tests/conftest.py": `
      import httpx, pytest
      from main import app
      @pytest.fixture
      async def v1():
          async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://example.com/v1") as made:
              yield made
      @pytest.fixture
      def url(): return "/v1/users"`,
    "users/tests/test_users.py": `
      import requests_mock, responses, respx
      from unittest import mock
      from fastapi.testclient import TestClient
      async def test_base(v1): await v1.post("/users")
      def test_typed(browser: TestClient, url): browser.post(url)
      def test_untyped(client): client.get("/v1/users/7")
      @respx.get("/v1/users/7")
      def test_stand_ins(client, httpx_mock):
          client.get("name")
          responses.add(responses.POST, "http://localhost/v1/users")
          respx.post("http://localhost/v1/users")
          httpx_mock.add_response(method="POST", url="/v1/users")
          with requests_mock.Mocker() as server: server.post("/v1/users")
          mock.call("POST", "/v1/users")`,
  },
  [`test_base > ${CREATE}`, `test_typed > ${CREATE}`, `test_untyped > ${SHOW}`],
);

checkLinks(
  "a URL may be a setting that other code gives",
  {
    ...server,
    "web/config.py": `
      import environ
      env = environ.Env(DEBUG=(bool, False))
      class Config:
          ACCOUNTS = env("ACCOUNTS", default="http://localhost:8000/v1")`,
    "web/app.py": `
      import os, requests
      from flask import Flask, current_app
      def create_app():
          app = Flask(__name__)
          app.config["SIGNUP_URI"] = "http://{}/v1/users".format(os.environ.get("USERS_ADDR"))
          app.config.update(FIRST_URL="http://localhost/v1/users/1")
          def assigned(): requests.post(url=app.config["SIGNUP_URI"])
      def updated(): requests.get(current_app.config.get("FIRST_URL"))
      def declared(): requests.post(current_app.config["ACCOUNTS"] + "/users")`,
  },
  [`create_app.assigned > ${CREATE}`, `updated > ${SHOW}`, `declared > ${CREATE}`],
);

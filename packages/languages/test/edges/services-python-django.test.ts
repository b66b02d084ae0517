import { checkLinks } from "@vital/testing/check-edges";
import { expect, test } from "vitest";
import { patternsOfRegex } from "../../src/python/services/regex-routes.ts";

test.each([
  ["^articles/(?P<year>[0-9]{4})/(?P<slug>[-\\w]+)/$", ["articles/{year:int}/{slug}/"]],
  ["^feed(?:\\.(?P<format>json|xml))?/?\\Z", ["feed.{format}/", "feed/"]],
  ["^(?:page-(\\d+)/)?$", ["page-{:int}/", ""]],
  ["^(en|de)/files/(?P<path>.*)$", ["en/files/{*path}", "de/files/{*path}"]],
  ["^(?!api)(?P<name>.+)/edit/[^/]+$", ["/{name}/edit/{}"]],
  ["^robots.txt((", ["robots.txt"]],
])("the regex %s is read as patterns", (regex, patterns) => {
  expect(patternsOfRegex(regex)).toEqual(patterns);
});

checkLinks(
  "Django's patterns have the prefixes and namespaces of what includes them",
  {
    "site/config/settings.py": `
      ROOT_URLCONF = "config.urls"
      ADMIN_URL = "staff/"`,
    "site/config/urls.py": `
      from django.conf import settings
      from django.conf.urls.i18n import i18n_patterns
      from django.contrib import admin
      from django.urls import include, path, re_path
      from blog import views
      extra = [path("report/", views.report, name="report")]
      urlpatterns = [
          path("admin/", admin.site.urls),
          path("accounts/", include("allauth.urls")),
          path("blog/", include("blog.urls")),
          path(settings.ADMIN_URL, include((extra, "staff"))),
          path("ping", lambda request: None),
      ]
      if settings.DEBUG:
          urlpatterns += i18n_patterns(re_path(r"^debug/(?P<id>\\d+)/", include([path("log/", views.log)])))`,
    "site/blog/urls.py": `
      from django.contrib.auth.decorators import login_required
      from django.urls import path
      from . import views
      app_name = "blog"
      urlpatterns = [
          path("", views.Posts.as_view(), name="index"),
          path("<int:pk>/edit/", login_required(views.Edit.as_view()), name="edit"),
          path("<int:pk>/like/", views.api_only(views.like)),
      ]
      urlpatterns.append(path("form/", views.api_only(views.Form.as_view())))`,
    "site/blog/views.py": `
      from django.views import View, generic
      from django.views.decorators.http import require_POST
      def api_only(view):
          def wrapper(request): return view(request)
          return wrapper
      def report(request): ...
      def log(request, id): ...
      @require_POST
      def like(request, pk): ...
      class Posts(generic.ListView): ...
      class Edit(generic.UpdateView):
          def post(self, request, pk): ...
      class Base(View):
          def get(self, request): ...
      class Form(Base): ...`,
    "site/blog/tests.py": `
      from django.test import RequestFactory, TestCase
      from django.urls import reverse
      class Tests(TestCase):
          def setUp(self):
              self.edit = reverse("blog:edit", args=[1])
              self.maker = RequestFactory()
          def test_edit(self): self.client.post(self.edit)
          def test_report(self): self.client.get(reverse("staff:report") + "?all=1")
          def test_like(self): self.client.post("/blog/%d/like/" % 1)
          def test_direct(self): self.maker.get("/blog/")
      def test_index(admin_client, rf):
          admin_client.get(reverse("blog:index")).context.get("ping")
          rf.get("/ping")`,
  },
  [
    "Tests.test_edit > POST /blog/{pk}/edit > Edit.post",
    "Tests.test_report > GET /staff/report > report",
    "Tests.test_like > POST /blog/{pk}/like > like",
    "test_index > GET /blog > Posts",
  ],
  [
    "GET /blog > Posts",
    "GET /blog/{pk}/edit > Edit",
    "POST /blog/{pk}/edit > Edit.post",
    "ANY /blog/{pk}/like > like",
    "GET /blog/form > Base.get",
    "ANY /staff/report > report",
    "ANY /ping > urlpatterns.ANY /ping",
    "ANY /debug/{id}/log > log",
  ],
);

checkLinks(
  "a REST framework router serves a viewset's own, inherited and extra actions",
  {
    "site/shop/models.py": `
      from django.db import models
      class Order(models.Model): ...`,
    "site/shop/views.py": `
      from rest_framework import generics, mixins, viewsets
      from rest_framework.decorators import action, api_view
      from .models import Order
      class Orders(viewsets.ReadOnlyModelViewSet):
          queryset = Order.objects.all()
          def create(self, request): ...
          @action(detail=True, methods=["post"], url_path="pay-now")
          def pay_now(self, request, pk): ...
          @pay_now.mapping.delete
          def refund(self, request, pk): ...
          @action(detail=False)
          def recent(self, request): ...
      class Lines(mixins.DestroyModelMixin, viewsets.GenericViewSet):
          lookup_field = "sku"
      class Tags(generics.ListCreateAPIView):
          def create(self, request): ...
      class Status(generics.RetrieveAPIView):
          queryset = Order.objects.all()
          serializer_class = object
      @api_view(["PUT"])
      def ping(request): ...`,
    "site/shop/urls.py": `
      from django.urls import include, path
      from rest_framework import routers
      from rest_framework_nested.routers import NestedSimpleRouter
      from . import views
      router = routers.DefaultRouter()
      router.register(r"orders", views.Orders)
      lines = NestedSimpleRouter(router, "orders", lookup="order")
      lines.register("lines", views.Lines, basename="line")
      urlpatterns = router.urls + lines.urls + [
          path("tags/", views.Tags.as_view()),
          path("ping/", views.ping),
          path("status/", views.Status.as_view()),
          path("checkout/", views.Orders.as_view({"post": "create", "get": "list"})),
      ]`,
    "site/urls.py": `
      from django.urls import include, path
      urlpatterns = [path("api/", include(("shop.urls", "shop"), namespace="v1"))]`,
    "site/shop/tests/test_api.py": `
      from rest_framework.reverse import reverse
      from rest_framework.test import APIClient
      def test_pay(): APIClient().post(reverse("v1:order-pay-now", args=[1]))
      def test_line(api: APIClient): api.delete(reverse("v1:line-detail", args=[1, 2]))`,
  },
  [
    "test_pay > POST /api/orders/{pk}/pay-now > Orders.pay_now",
    "test_line > DELETE /api/orders/{order_pk}/lines/{sku} > Lines",
  ],
  [
    "GET /api/orders > Orders",
    "POST /api/orders > Orders.create",
    "GET /api/orders/{pk} > Orders",
    "POST /api/orders/{pk}/pay-now > Orders.pay_now",
    "DELETE /api/orders/{pk}/pay-now > Orders.refund",
    "GET /api/orders/recent > Orders.recent",
    "DELETE /api/orders/{order_pk}/lines/{sku} > Lines",
    "GET /api/tags > Tags",
    "POST /api/tags > Tags.create",
    "PUT /api/ping > ping",
    "GET /api/status > Status",
    "POST /api/checkout > Orders.create",
    "GET /api/checkout > Orders",
  ],
);

checkLinks(
  "Django Ninja's routers are under the pattern that has its API",
  {
    "site/news/api.py": `
      from ninja import Router
      router = Router()
      @router.get("/{int:id}")
      def story(request, id): ...`,
    "site/urls.py": `
      from django.urls import path
      from ninja import NinjaAPI
      api = NinjaAPI()
      api.add_router("/news/", "news.api.router")
      @api.api_operation(["POST"], "/login")
      def login(request): ...
      urlpatterns = [path("api/", api.urls)]`,
    "site/tests.py": `
      from django.urls import reverse
      def test_story(client): client.get(reverse("api-1.0.0:story", args=[1]))`,
  },
  ["test_story > GET /api/news/{id} > story"],
  ["GET /api/news/{id} > story", "POST /api/login > login"],
);

import { checkLinks } from "@vital/testing/check-edges";

const names = Array.from({ length: 600 }, (_, index) => `page${index}`);

checkLinks(
  "each route of a long list has the prefix that it is included under",
  {
    "api/shop/views.py": "def show(request): ...",
    "api/shop/urls.py": `
      from django.urls import path
      from .views import show
      urlpatterns = [${names.map((name) => `path("${name}/", show, name="${name}")`).join(", ")}]`,
    "api/urls.py": `
      from django.urls import include, path
      urlpatterns = [path("api/", include("shop.urls"))]`,
  },
  [],
  names.map((name) => `ANY /api/${name} > show`),
);

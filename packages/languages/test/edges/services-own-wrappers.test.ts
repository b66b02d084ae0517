import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "a client's own wrapper is given a bare word",
  {
    "stock/Stock.cs": `[Route("items")] class StockController : ControllerBase { [HttpGet] public void All() {} }`,
    "web/C.cs": `
      class C(HttpClient http) {
        Task<T> Get<T>(string url) => http.GetFromJsonAsync<T>(url);
        Task All() => Get<int>("items");
      }`,
  },
  ["C.All() > GET /items > StockController.All()"],
);

checkLinks(
  "a request for a service that is not in the index is not for the sender's own routes",
  {
    "front/Front.java": `
      import org.springframework.web.bind.annotation.*;
      @RestController class Front { @GetMapping("/api/reports/sales") void sales() {} }`,
    "front/Reports.java": `
      import org.springframework.web.client.RestTemplate;
      class Reports {
        RestTemplate rest;
        void sales() { rest.getForObject("http://reporting/reports/sales", String.class); }
      }`,
  },
  [],
);

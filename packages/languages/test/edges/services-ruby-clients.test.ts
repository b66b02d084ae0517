import { checkLinks } from "@vital/testing/check-edges";

const server = {
  "api/app.rb": `
    require "sinatra"
    get("/api/users") { 1 }
    post("/api/users") { 1 }
    get("/api/users/:id") { 1 }
    delete("/api/users/:id") { 1 }`,
};

const [LIST, ADD, SHOW, REMOVE] = [
  "GET /api/users",
  "POST /api/users",
  "GET /api/users/:id",
  "DELETE /api/users/:id",
].map((title) => `${title.replace(":id", "{id}")} > ${title}`);

checkLinks(
  "Sinatra's and Grape's blocks are handlers, under their namespaces and mounts",
  {
    "s/base.rb": "class Base < Sinatra::Base; end",
    "s/books.rb": `
      class Books < Base
        namespace "/books" do
          get { 1 }
          put("/:id/?") { 1 }
        end
      end`,
    "s/config.ru": `map("/shop") { run Books }\nrun Rack::URLMap.new("/old" => Root)`,
    "s/root.rb": `
      class Root < Grape::API
        prefix :api
        version "v1", using: :path
        mount Orders
      end
      class Orders < Grape::API
        version "v9", using: :header
        resource :orders do
          post { 1 }
          route_param(:id) { get(:total) { 1 } }
        end
      end`,
    "s/spec/factories.rb": "factory(:comment) { post { 1 } }",
  },
  [],
  [
    "GET /shop/books > Books.GET /",
    "PUT /shop/books/{id} > Books.PUT /:id/?",
    "POST /old/api/v1/orders > Orders.POST /",
    "GET /old/api/v1/orders/{id}/total > Orders.GET /total",
  ],
);

checkLinks(
  "Net::HTTP",
  {
    ...server,
    "web/client.rb": `
      BASE = ENV.fetch("API_URL", "http://api:3000")
      def list = Net::HTTP.get(URI("#{BASE}/api/users"))
      def add
        uri = URI.parse(BASE)
        uri.path = "/api/users"
        request = Net::HTTP::Post.new(uri.request_uri)
        Net::HTTP.start(uri.host, uri.port) { |http| http.request(request) }
      end
      def show(id) = Net::HTTP.new("api", 3000).get(format("/api/users/%d", id))
      def read = URI.open("#{BASE}/api/users").read
      def outside = Net::HTTP.new("example.com").request(Net::HTTP::Get.new("/api/users"))`,
  },
  [`list > ${LIST}`, `read > ${LIST}`, `add > ${ADD}`, `show > ${SHOW}`],
);

checkLinks(
  "Faraday, through a field, a base class and a wrapper",
  {
    ...server,
    "web/base.rb": `
      class Base
        def connection
          @connection ||= Faraday.new(url: "http://api/api") { |f| f.request :json }
        end
        def request(verb, path) = connection.public_send(verb, path)
      end`,
    "web/users.rb": `
      class Users < Base
        def list = connection.get("/api/users") { |request| request.params[:page] = 1 }
        def add = connection.post { |request| request.url "users" }
        def show(id) = connection.get("users/#{id}").body.delete("users/1")
        def remove(id) = request(:delete, "users/#{id}")
      end
      class Held
        attr_reader :link
        def initialize
          @link = Faraday.new("http://api/api")
        end
        def list = link.get("users")
        def add = @link.post("users")
      end`,
  },
  [
    `Users.list > ${LIST}`,
    `Users.add > ${ADD}`,
    `Users.show > ${SHOW}`,
    `Users.remove > ${REMOVE}`,
    `Held.list > ${LIST}`,
    `Held.add > ${ADD}`,
  ],
);

checkLinks(
  "HTTParty, RestClient, http.rb, Excon and Typhoeus",
  {
    ...server,
    "web/party.rb": `
      class Party
        include HTTParty
        base_uri "api:3000/api"
        def list = self.class.get("/users")
        def self.add = post("/users")
      end
      class Outside
        include HTTParty
        base_uri "example.com"
        def list = self.class.get("/api/users")
      end`,
    "web/others.rb": `
      URL = "http://api/api".freeze
      def party(id) = Party.delete("/users/#{id}")
      def rest = RestClient::Request.execute(method: :post, url: URL + "/users")
      def resource = RestClient::Resource.new(URL)["users"].get
      def chained = HTTP.auth("a").timeout(3).post("#{URL}/users")
      def excon = Excon.new("http://api").request(method: :post, path: "/api/users")
      def typhoeus = Typhoeus::Request.new(File.join(URL, "users"), method: :post).run`,
  },
  [
    `Party.list > ${LIST}`,
    `Party.add > ${ADD}`,
    `party > ${REMOVE}`,
    `resource > ${LIST}`,
    ...["rest", "chained", "excon", "typhoeus"].map((name) => `${name} > ${ADD}`),
  ],
);

checkLinks(
  "topics",
  {
    "in/karafka.rb": `
      class App < Karafka::App
        routes.draw { topic(:orders) { consumer Orders } }
      end
      class Orders; def consume; end; end`,
    "in/workers.rb": `
      class Mailer
        include Sneakers::Worker
        from_queue "mails"
        def work(message); end
      end
      def poll = Kafka.new(["k"]).consumer(group_id: "a").subscribe("payments")
      def audit
        channel = Bunny.new.start.create_channel
        channel.queue("audit").bind(channel.topic("events"), routing_key: "user.*").subscribe { 1 }
      end
      def prices = NATS.connect.subscribe("prices.*") { 1 }
      def chat = Redis.new.subscribe("chat", "news") { 1 }
      def notified = ActiveSupport::Notifications.subscribe("chat") { 1 }`,
    "out/send.rb": `
      def order = Karafka.producer.produce_async(topic: "orders", payload: "")
      def pay(kafka) = kafka.deliver_message("", topic: "payments")
      def mail(channel) = channel.default_exchange.publish("", routing_key: "mails")
      def event = Bunny.new.create_channel.topic("events").publish("", routing_key: "user.made")
      def price = NATS.publish("prices.eur", "")
      def say = $redis.publish("news", "")
      def astray = $redis.publish("orders", "")`,
  },
  [
    "order > orders > Orders.consume",
    "pay > payments > poll",
    "mail > mails > Mailer.work",
    "event > audit > audit",
    "price > prices.* > prices",
    "say > news > chat",
  ],
);

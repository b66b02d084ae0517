import { check, checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "topics of Kafka, NATS, Redis and Service Bus meet only their own kind",
  {
    "a/Sender.cs": `
      class Sender(IProducer<string, string> producer, INatsConnection nats, IConnectionMultiplexer redis, ServiceBusClient azure) {
        void ToKafka() => producer.ProduceAsync("orders", new());
        void ToNats(int id) => nats.PublishAsync(subject: $"orders.{id}", data: 1);
        void ToRedis() => redis.GetSubscriber().PublishAsync(RedisChannel.Literal("orders"), "x");
        void ToAzure() => azure.CreateSender("orders").SendMessageAsync(new());
      }`,
    "b/Taker.cs": `
      class Taker(NatsClient nats, ISubscriber subscriber, ServiceBusClient azure) {
        static readonly string Topic = Environment.GetEnvironmentVariable("TOPIC") ?? "orders";
        void Poll() {
          using var consumer = new ConsumerBuilder<string, string>(null).SetErrorHandler((_, e) => {}).Build();
          consumer.Subscribe(new[] { Topic, "users" });
        }
        async Task Loop() { await foreach (var message in nats.SubscribeAsync<int>("orders.*")) {} }
        void Listen() => subscriber.Subscribe("orders", (channel, value) => {});
        void Start() { var processor = azure.CreateProcessor("orders", "mine"); processor.ProcessMessageAsync += Process; }
        Task Process(object message) => null;
        void Triggered([ServiceBusTrigger("orders")] string message) {}
        void Observe(IObservable<int> stream) => stream.Subscribe("orders");
      }`,
  },
  [
    "Sender.ToKafka() > orders > Taker.Poll()",
    "Sender.ToNats(int) > orders.* > Taker.Loop()",
    "Sender.ToRedis() > orders > Taker.Listen().topic orders",
    "Sender.ToAzure() > orders > Taker.Process(object)",
    "Sender.ToAzure() > orders > Taker.Triggered(string)",
  ],
);

checkLinks(
  "RabbitMQ routes by queue, or by an exchange's bindings",
  {
    "a/Sender.cs": `
      class Sender(IChannel channel) {
        void Direct() => channel.BasicPublishAsync(exchange: string.Empty, routingKey: "tasks", body: null);
        void Routed() => channel.BasicPublish(exchange: "logs", "disk.full", body: null);
        void Unbound() => channel.BasicPublish("logs", "tasks", null, null);
      }`,
    "b/Taker.cs": `
      class Taker(IModel channel) {
        void Work() {
          var consumer = new EventingBasicConsumer(channel);
          consumer.Received += OnTask;
          channel.BasicConsume("tasks", true, consumer);
        }
        void OnTask() {}
        void Watch() {
          var name = channel.QueueDeclare().QueueName;
          channel.QueueBind(queue: name, exchange: "logs", routingKey: "disk.*");
          var consumer = new EventingBasicConsumer(channel);
          consumer.Received += (_, message) => {};
          channel.BasicConsume(name, autoAck: true, consumer: consumer);
        }
      }`,
  },
  ["Sender.Direct() > tasks > Taker.OnTask()", "Sender.Routed() > {queue1} > Taker.Watch()"],
);

checkLinks(
  "CAP and Dapr",
  {
    "a/Sender.cs": `
      class Sender(ICapPublisher cap, DaprClient dapr) {
        void ByCap() => cap.PublishAsync("user.made", 1);
        void ByDapr() => dapr.PublishEventAsync("pubsub", "paid", 1);
      }`,
    "b/Taker.cs": `
      class Taker {
        [CapSubscribe("user.*")] void OnUser() {}
        [Topic("pubsub", "paid")] void OnPaid() {}
        [Topic("paid", "other")] void OnOther() {}
        void Map(WebApplication app) => app.MapPost("/paid", Also).WithTopic("pubsub", "paid");
        void Also() {}
      }`,
  },
  [
    "Sender.ByCap() > user.* > Taker.OnUser()",
    "Sender.ByDapr() > paid > Taker.OnPaid()",
    "Sender.ByDapr() > paid > Taker.Also()",
  ],
);

checkLinks(
  "a bus goes by the short name of a message's type",
  {
    "a/Sender.cs": `
      namespace A;
      record Paid(int Id); record Shipped; record Lost; record Asked; record Left;
      interface IOutbox { Task AddEventAsync(object message); }
      class Sender(IPublishEndpoint endpoint, IOutbox outbox, IMessageSession session, IMediator mediator, IMessageBus bus) {
        void Typed() => endpoint.Publish<Paid>(new { Id = 1 });
        void Kept() { var message = new Shipped(); outbox.AddEventAsync(message); }
        void Given(Lost lost) => session.Send(lost);
        void Outside() => endpoint.Publish(new Contracts.Refunded { Id = 1 });
        void Local() => mediator.Publish(new Paid(1));
        void Plain() => bus.PublishAsync(new Asked());
        void Easy(IBus easy) => easy.PubSub.PublishAsync(new Left());
        void Unsent(List<object> list) => list.Add(new Paid(1));
      }`,
    "b/Takers.cs": `
      namespace B;
      record Paid(int Id); record Shipped; record Lost; record Asked; record Left;
      interface IEventHandler<T> { Task Handle(T message); }
      class Books : IConsumer<Paid>, IConsumer<Refunded> {
        public Task Consume(ConsumeContext<Paid> context) => null;
        public Task Consume(ConsumeContext<Refunded> context) => null;
      }
      class Mail : IEventHandler<Shipped>, IEventHandler<Left> {
        public Task Handle(Shipped message) => null;
        public Task Handle(Left message) => null;
      }
      class Claim : Saga<Data>, IAmStartedByMessages<Lost> { public Task Handle(Lost message, object context) => null; }
      class Audit : INotificationHandler<Paid> { public Task Handle(Paid message) => null; }
      class AskedHandler { public void Handle(Asked message) {} }
      class Door(IBus bus) { void Listen() => bus.PubSub.Subscribe<Left>("door", OnLeft); void OnLeft(Left left) {} }`,
  },
  [
    "Sender.Typed() > Paid > Books.Consume(ConsumeContext<Paid>)",
    "Sender.Outside() > Refunded > Books.Consume(ConsumeContext<Refunded>)",
    "Sender.Kept() > Shipped > Mail.Handle(Shipped)",
    "Sender.Easy(IBus) > Left > Mail.Handle(Left)",
    "Sender.Given(Lost) > Lost > Claim.Handle(Lost,object)",
    "Sender.Plain() > Asked > AskedHandler.Handle(Asked)",
    "Sender.Easy(IBus) > Left > Door.OnLeft(Left)",
  ],
);

check(
  "a mediator calls the handlers of the very same type",
  {
    "a/All.cs": `
      namespace A {
        interface ICommand {} record Pay : ICommand; record Paid;
        interface ICommandHandler<T> : IRequestHandler<T, bool> where T : ICommand {}
        class Payer : ICommandHandler<Pay> { public void Handle(Pay command) {} }
        record Once<T>;
        class OnceHandler<T> : IRequestHandler<Once<T>> { public void Handle(Once<T> command) {} }
        class PayOnce : OnceHandler<Pay> {}
        class Audit : INotificationHandler<Paid> { public void Handle(Paid paid) {} }
        class Api(ISender sender) : Entity {
          void Post(Pay command) => sender.Send(command);
          void Any(ICommand command) => sender.Send(command);
          void Settle(Paid paid) => AddDomainEvent(paid);
        }
      }
      namespace B {
        class Outer { public record Pay; }
        class Other : IRequestHandler<Outer.Pay> { public void Handle(Outer.Pay command) {} }
      }`,
  },
  ["Api.Post(Pay) > Payer.Handle(Pay)", "Api.Settle(Paid) > Audit.Handle(Paid)"],
);

checkLinks(
  "a project's own interface is given a topic, or has handlers by their parameters",
  {
    "a/appsettings.json": `{ "Kafka": { "Orders": "orders" } }`,
    "a/Sender.cs": `
      record Joined;
      class KafkaOptions { public string Orders { get; set; } = string.Empty; }
      interface IMessagePublisher { void SendMessage(object message, string queue); void PublishAsync(object message); }
      class Sender(IMessagePublisher publisher, IOptions<KafkaOptions> options, IMailer mailer) {
        void Named() => publisher.SendMessage(1, options.Value.Orders);
        void Typed() => publisher.PublishAsync(new Joined());
        void Mailed() => mailer.SendMessage(1, "orders");
      }`,
    "b/Worker.cs": `
      record Joined;
      class Worker(IConsumer<int, int> consumer) : IHostedService, IMessageHandlerCallback {
        void Poll() => consumer.Subscribe("orders");
        private void HandleAsync(Joined joined) {}
      }`,
  },
  ["Sender.Named() > orders > Worker.Poll()", "Sender.Typed() > Joined > Worker.HandleAsync(Joined)"],
);

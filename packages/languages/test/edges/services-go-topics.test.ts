import { checkLinks } from "@vital/testing/check-edges";

const program = (imports: string[], code: string): Record<string, string> => ({
  "shop/go.mod": "module example.com/shop\n",
  "shop/main.go": `package main\nimport ("context"\n${imports.map((path) => `"github.com/${path}"`).join("\n")})\n${code}`,
});

checkLinks(
  "sarama and franz-go",
  program(
    ["IBM/sarama", "twmb/franz-go/pkg/kgo"],
    `const orders = "orders"
    type worker struct{}
    func (w *worker) ConsumeClaim() {}
    func send(p sarama.SyncProducer, topic string) { p.SendMessage(&sarama.ProducerMessage{Topic: topic}) }
    func place(p sarama.SyncProducer) { send(p, orders) }
    func run(ctx context.Context, g sarama.ConsumerGroup) { g.Consume(ctx, []string{orders}, &worker{}) }
    func pay(ctx context.Context, c *kgo.Client) { c.ProduceSync(ctx, &kgo.Record{Topic: "paid"}) }
    func poll() { kgo.NewClient(kgo.ConsumeTopics("paid", "other")) }`,
  ),
  ["place > orders > worker.ConsumeClaim", "pay > paid > poll"],
);

checkLinks(
  "kafka-go",
  program(
    ["segmentio/kafka-go"],
    `type sender struct{ writer *kafka.Writer }
    func newSender() *sender { return &sender{writer: &kafka.Writer{Topic: "a"}} }
    func (s *sender) own(ctx context.Context) { s.writer.WriteMessages(ctx, kafka.Message{Value: nil}) }
    func named(ctx context.Context, w *kafka.Writer) { w.WriteMessages(ctx, kafka.Message{Topic: "b", Value: []byte("hello")}) }
    func read() { kafka.NewReader(kafka.ReaderConfig{GroupTopics: []string{"a", "b"}}) }`,
  ),
  ["sender.own > a > read", "named > b > read"],
);

checkLinks(
  "confluent-kafka-go",
  program(
    ["confluentinc/confluent-kafka-go/v2/kafka"],
    `func send(p *kafka.Producer, value []byte) {
      topic := "a"
      p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}, Value: value}, nil)
    }
    func read(c *kafka.Consumer) { c.SubscribeTopics([]string{"a"}, nil) }`,
  ),
  ["send > a > read"],
);

checkLinks(
  "RabbitMQ: a queue by its name, and one that is bound to an exchange",
  program(
    ["streadway/amqp"],
    `func direct(ch *amqp.Channel) { ch.Publish("", "jobs", false, false, amqp.Publishing{}) }
    func routed(ctx context.Context, ch *amqp.Channel) { ch.PublishWithContext(ctx, "events", "order.paid", false, false, amqp.Publishing{}) }
    func unbound(ch *amqp.Channel) { ch.Publish("events", "jobs", false, false, amqp.Publishing{}) }
    func work() {
      conn, _ := amqp.Dial("amqp://broker")
      c, _ := conn.Channel()
      q, _ := c.QueueDeclare("jobs", true, false, false, false, nil)
      c.Consume(q.Name, "", true, false, false, false, nil)
    }
    func watch(c *amqp.Channel) {
      c.QueueBind("audit", "order.*", "events", false, nil)
      c.Consume("audit", "", true, false, false, false, nil)
    }`,
  ),
  ["direct > jobs > work", "routed > audit > watch"],
);

checkLinks(
  "NATS and JetStream",
  program(
    ["nats-io/nats.go", "nats-io/nats.go/jetstream"],
    `func store(m jetstream.Msg) {}
    func ask(nc *nats.Conn, id string) { nc.Request("users."+id, nil, 0) }
    func tell(ctx context.Context, js jetstream.JetStream) { js.Publish(ctx, "orders.new", nil) }
    func main() {
      nc, _ := nats.Connect("nats://broker")
      nc.QueueSubscribe("users.*", "group", func(m *nats.Msg) {})
      js, _ := jetstream.New(nc)
      c, _ := js.CreateOrUpdateConsumer(context.Background(), "ORDERS", jetstream.ConsumerConfig{FilterSubject: "orders.>"})
      c.Consume(store)
    }`,
  ),
  ["ask > users.* > main.topic users.*", "tell > orders.> > store"],
);

checkLinks(
  "Redis, asynq and Watermill",
  program(
    ["redis/go-redis/v9", "hibiken/asynq", "ThreeDotsLabs/watermill/message"],
    `func tell(ctx context.Context, client *redis.Client) { client.Publish(ctx, "news", ""); client.Get(ctx, "jobs") }
    func hear(ctx context.Context, client *redis.Client) { client.Subscribe(ctx, "news").Channel() }
    func add(ctx context.Context, client *redis.Client) { client.XAdd(ctx, &redis.XAddArgs{Stream: "log"}) }
    func tail(ctx context.Context, client *redis.Client) { client.XRead(ctx, &redis.XReadArgs{Streams: []string{"log", "0"}}) }
    func welcome() { asynq.NewTask("email:welcome", nil) }
    func mail() {}
    func book(p message.Publisher) { p.Publish("booked") }
    func bill() {}
    func main(r *message.Router) {
      asynq.NewServeMux().HandleFunc("email:welcome", mail)
      r.AddNoPublisherHandler("billing", "booked", nil, bill)
    }`,
  ),
  ["tell > news > hear", "add > log > tail", "welcome > email:welcome > mail", "book > booked > bill"],
);

checkLinks(
  "a project's own bus behind an interface, with a topic from a struct's tag",
  program(
    [],
    `type Config struct { Topic string \`env:"TOPIC" envDefault:"orders"\` }
    type Bus interface { Publish(ctx context.Context, topic string); Subscribe(topic string, run func()) }
    func place(ctx context.Context, bus Bus, config Config) { bus.Publish(ctx, config.Topic) }
    func other(ctx context.Context, bus Bus) { bus.Publish(ctx, "other") }
    func bill() {}
    func main(bus Bus) { bus.Subscribe("orders", bill) }`,
  ),
  ["place > orders > bill"],
);

checkLinks(
  "a topic from the file that fills a Config struct",
  {
    ...program(
      ["hibiken/asynq"],
      `type Config struct { Queues Queues }
      type Queues struct { Welcome, Farewell string }
      type service struct { cfg *Config }
      func (s *service) join() { asynq.NewTask(s.cfg.Queues.Welcome, nil) }
      func (s *service) leave() { asynq.NewTask(s.cfg.Queues.Farewell, nil) }
      func mail() {}
      func main() { asynq.NewServeMux().HandleFunc("welcome", mail) }`,
    ),
    "shop/config/config.yaml": "queues:\n  welcome: welcome\n  farewell: farewell\n",
  },
  ["service.join > welcome > mail"],
);

checkLinks(
  "Watermill's buses go by a message's type",
  program(
    ["ThreeDotsLabs/watermill/components/cqrs"],
    `type Booked struct{ ID string }
    type Left struct{ ID string }
    func book(ctx context.Context, bus *cqrs.EventBus) { bus.Publish(ctx, &Booked{ID: "1"}) }
    func leave(ctx context.Context, bus *cqrs.EventBus) { bus.Publish(ctx, &Left{ID: "1"}) }
    func bill(ctx context.Context, event *Booked) error { return nil }
    func main() { cqrs.NewEventHandler("billing", bill) }`,
  ),
  ["book > Booked > bill"],
);

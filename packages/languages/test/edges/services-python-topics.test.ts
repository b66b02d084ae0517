import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "a task is reached by its function or by its name",
  {
    "worker/src/shop/__init__.py": "",
    "worker/src/shop/tasks.py": `
      import dramatiq
      from celery import Celery, shared_task
      from invoke import task as build
      app = Celery("shop")
      @app.task(bind=True)
      def ship(self): ...
      @shared_task(name="mail.send")
      def mail(): ...
      @dramatiq.actor
      def count(): ...
      @build
      def docs(): ...
      def resize(): ...`,
    "worker/src/shop/views.py": `
      from rq import Queue
      from shop import tasks
      def order(): tasks.ship.delay()
      def later(): (tasks.mail.s() | other()).apply_async()
      def visit(): tasks.count.send()
      def upload(): Queue().enqueue(tasks.resize, 1)`,
    "web/use.py": `
      def remote(app): app.send_task("shop.tasks.ship")
      def unknown(app): app.send_task("shop.tasks.docs")`,
  },
  [
    "order > shop.tasks.ship > ship",
    "later > mail.send > mail",
    "visit > count > count",
    "upload > shop.tasks.resize > resize",
    "remote > shop.tasks.ship > ship",
  ],
);

checkLinks(
  "Kafka, NATS and Redis keep their topics apart",
  {
    "worker/listen.py": `
      import enum, nats, redis
      from aiokafka import AIOKafkaConsumer
      from confluent_kafka import Consumer
      class Topic(str, enum.Enum):
          ORDERS = "orders"
      async def poll(): AIOKafkaConsumer(Topic.ORDERS.value, group_id="g")
      class Audit:
          def __init__(self): self.source = Consumer({})
          def run(self): self.source.subscribe(["^audit\\\\..*"])
      async def on_order(message): ...
      async def listen():
          connection = await nats.connect()
          await connection.jetstream().subscribe("orders", cb=on_order)
      store, EVENTS = redis.Redis.from_url("redis://"), "events"
      def on_news(message): ...
      def watch(): store.pubsub().subscribe(**{"news": on_news})
      def read(): store.xreadgroup("group", "me", {EVENTS: ">"})`,
    "web/send.py": `
      import nats, redis
      from kafka import KafkaProducer
      out = KafkaProducer()
      def send_event(topic, value): out.send(topic, value)
      def order(): send_event("orders", b"")
      def audit(producer): producer.produce(topic="audit.login")
      async def announce(nc): await nc.publish("orders", b"")
      def post(cache: redis.Redis): cache.publish("news", "")
      def append(redis_client): redis_client.xadd("events", {})`,
  },
  [
    "order > orders > poll",
    "audit > audit.* > Audit.run",
    "announce > orders > on_order",
    "post > news > on_news",
    "append > events > read",
  ],
);

checkLinks(
  "RabbitMQ's messages go through exchanges and bindings",
  {
    "worker/with_pika.py": `
      def on_task(*args): ...
      def on_log(*args): ...
      def work(channel): channel.basic_consume(queue="tasks", on_message_callback=on_task)
      def watch(channel):
          name = channel.queue_declare("", exclusive=True).method.queue
          channel.queue_bind(exchange="logs", queue=name)
          channel.basic_consume(name, on_log)`,
    "worker/with_aio.py": `
      import aio_pika
      async def on_paid(message): ...
      async def watch(channel):
          exchange = await channel.declare_exchange("shop")
          inbox = await channel.declare_queue("billing")
          await inbox.bind(exchange, routing_key="order.*")
          await inbox.consume(on_paid)
      async def direct(channel): await channel.default_exchange.publish(aio_pika.Message(b""), routing_key="tasks")`,
    "worker/with_kombu.py": `
      from kombu import Connection, Exchange, Queue
      media = Exchange("media")
      videos = Queue("videos", media, routing_key="video")
      def on_video(body, message): ...
      def watch(): Connection().Consumer(videos, callbacks=[on_video])
      def upload(): Connection().Producer().publish({}, exchange=media, routing_key="video")`,
    "web/send.py": `
      def task(channel): channel.basic_publish(exchange="", routing_key="tasks", body="")
      def log(channel): channel.basic_publish("logs", "", "")
      def pay(channel): channel.basic_publish("shop", "order.paid", "")
      class Payments:
          EXCHANGE, ROUTING_KEY = "shop", "order.refunded"
          def refund(self): self._channel.basic_publish(exchange=self.EXCHANGE, routing_key=self.ROUTING_KEY, body="")
      def lost(channel): channel.basic_publish("shop", "tasks", "")`,
  },
  [
    "task > tasks > on_task",
    "direct > tasks > on_task",
    "log > {watch-queue-1} > on_log",
    "pay > billing > on_paid",
    "Payments.refund > billing > on_paid",
    "upload > videos > on_video",
  ],
);

checkLinks(
  "FastStream's subscribers and publishers",
  {
    "app/main.py": `
      from faststream.kafka import KafkaBroker, KafkaRouter
      from faststream.rabbit import RabbitBroker, RabbitExchange, RabbitQueue
      broker, router, rabbit = KafkaBroker(), KafkaRouter(prefix="v1."), RabbitBroker()
      done = broker.publisher("v1.done")
      @broker.subscriber("in")
      @broker.publisher("v1.done")
      async def work(body): ...
      @router.subscriber("done")
      async def finish(body): ...
      @rabbit.subscriber(RabbitQueue("mail", routing_key="user.#"), RabbitExchange("users"))
      async def greet(body): ...
      async def start(): await broker.publish("hello", topic="in")
      async def skip(): await done.publish("bye")
      async def join(): await rabbit.publish("hi", exchange="users", routing_key="user.new")`,
  },
  ["work > v1.done > finish", "start > in > work", "skip > v1.done > finish", "join > mail > greet"],
);

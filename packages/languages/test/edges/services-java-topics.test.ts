import { checkLinks } from "@vital/testing/check-edges";

checkLinks(
  "Kafka, through Spring, the plain clients and Streams",
  {
    "a/Topic.java": `
      enum Topic {
        PAID("paid");
        private final String name;
        Topic(String name) { this.name = name; }
        String getName() { return name; }
      }`,
    "a/Out.java": `
      import org.apache.kafka.clients.producer.*;
      import org.springframework.kafka.core.KafkaTemplate;
      import org.springframework.kafka.support.KafkaHeaders;
      class Out {
        KafkaTemplate<String, String> template;
        void placed() { emit("placed"); }
        void emit(String topic) { template.send(topic, "key", "value"); }
        void paid(Producer<String, String> producer) { producer.send(new ProducerRecord<>(Topic.PAID.getName(), "value")); }
        void sent() { template.send(MessageBuilder.withPayload(1).setHeader(KafkaHeaders.TOPIC, "sent").build()); }
        void mail(Mailer mailer) { mailer.send("placed", "value"); }
      }`,
    "b/src/main/resources/application.yml": "topics.in: placed",
    "b/In.java": `
      import org.apache.kafka.clients.consumer.KafkaConsumer;
      import org.apache.kafka.streams.StreamsBuilder;
      import org.springframework.kafka.annotation.*;
      class In {
        @KafkaListener(topics = "\${topics.in}", groupId = "paid") void onPlaced() {}
        void poll(KafkaConsumer<String, String> consumer) { consumer.subscribe(List.of("paid", "other")); }
        void stream(StreamsBuilder builder) { builder.stream("sent").filter((k, v) -> true).to("counted"); }
      }
      @KafkaListener(topics = { "counted" }) class Counts { @KafkaHandler void on(int count) {} void other() {} }`,
  },
  [
    "Out.placed() > placed > In.onPlaced()",
    "Out.paid(Producer<String,String>) > paid > In.poll(KafkaConsumer<String,String>)",
    "Out.sent() > sent > In.stream(StreamsBuilder)",
    "In.stream(StreamsBuilder) > counted > Counts.on(int)",
  ],
);

checkLinks(
  "RabbitMQ goes through bindings",
  {
    "a/Out.java": `
      import org.springframework.amqp.rabbit.core.RabbitTemplate;
      class Out {
        RabbitTemplate template;
        void direct() { template.convertAndSend("mails", "text", message -> message); }
        void keyed() { template.convertAndSend("shop", "order.placed", "text"); }
        void unbound() { template.convertAndSend("shop", "mails", "text"); }
        void toAll() { template.convertAndSend("news", "", "text"); }
        void plain(com.rabbitmq.client.Channel channel) { channel.basicPublish("logs", "error", null, null); }
      }`,
    "b/Queues.java": `
      import org.springframework.amqp.core.*;
      import org.springframework.context.annotation.Bean;
      class Queues {
        @Bean Queue orders() { return QueueBuilder.durable("order-queue").build(); }
        @Bean Queue mine() { return new Queue("news-queue"); }
        @Bean TopicExchange shop() { return new TopicExchange("shop"); }
        @Bean FanoutExchange news() { return new FanoutExchange("news"); }
        @Bean Binding first(Queue orders, TopicExchange any) { return BindingBuilder.bind(orders).to(any).with("order.*"); }
        @Bean Binding second() { return BindingBuilder.bind(mine()).to(news()); }
      }`,
    "b/In.java": `
      import org.springframework.amqp.rabbit.annotation.*;
      class In {
        @RabbitListener(queues = "mails") void mail() {}
        @RabbitListener(queues = "order-queue") void order() {}
        @RabbitListener(queues = "#{mine.name}") void news() {}
        @RabbitListener(bindings = @QueueBinding(value = @Queue("errors"), exchange = @Exchange(name = "logs"), key = { "error" }))
        void error() {}
      }`,
    "c/Plain.java": `
      import com.rabbitmq.client.*;
      class Plain {
        void start(Channel channel) {
          String queue = channel.queueDeclare().getQueue();
          channel.queueBind(queue, "logs", "error");
          channel.basicConsume(queue, true, (tag, message) -> {}, tag -> {});
        }
      }`,
  },
  [
    "Out.direct() > mails > In.mail()",
    "Out.keyed() > order-queue > In.order()",
    "Out.toAll() > news-queue > In.news()",
    "Out.plain(com.rabbitmq.client.Channel) > errors > In.error()",
    "Out.plain(com.rabbitmq.client.Channel) > c-Plain-start > Plain.start(Channel)",
  ],
);

checkLinks(
  "JMS, NATS and Redis do not meet",
  {
    "a/Out.java": `
      import io.nats.client.Connection;
      import org.springframework.data.redis.core.StringRedisTemplate;
      import org.springframework.jms.core.JmsTemplate;
      class Out {
        JmsTemplate one; Connection two; StringRedisTemplate three;
        void jms() { one.convertAndSend("events", "text"); }
        void nats() { two.publish("events", null); }
        void redis() { three.convertAndSend("events", "text"); }
      }`,
    "b/In.java": `
      import io.nats.client.Connection;
      import org.springframework.data.redis.listener.*;
      import org.springframework.data.redis.listener.adapter.MessageListenerAdapter;
      import org.springframework.jms.annotation.JmsListener;
      import redis.clients.jedis.Jedis;
      class In {
        Connection link; Jedis jedis; RedisMessageListenerContainer container;
        @JmsListener(destination = "events") void jms() {}
        void nats() { link.createDispatcher(this::onNats).subscribe("events"); }
        void onNats(Object message) {}
        void redis() { container.addMessageListener(new MessageListenerAdapter(new In(), "onRedis"), new ChannelTopic("events")); }
        void onRedis() {}
        void plain() { jedis.subscribe(new Printer(), "events"); }
      }
      class Printer { void onMessage() {} }`,
  },
  [
    "Out.jms() > events > In.jms()",
    "Out.nats() > events > In.onNats(Object)",
    "Out.redis() > events > In.onRedis()",
    "Out.redis() > events > Printer.onMessage()",
  ],
);

checkLinks(
  "configuration binds channels to topics",
  {
    "a/src/main/resources/application.properties": `
      spring.cloud.stream.bindings.orders-out-0.destination=orders
      mp.messaging.outgoing.out.topic=prices`,
    "a/Out.java": `
      import org.eclipse.microprofile.reactive.messaging.*;
      import org.springframework.cloud.stream.function.StreamBridge;
      class Out {
        StreamBridge bridge;
        Emitter<String> emitter;
        Out(@Channel("out") Emitter<String> emitter) { this.emitter = emitter; }
        void later(Uni<String> text) { text.invoke(emitter::send); }
        void order() { send("orders-out-0"); }
        void send(String binding) { bridge.send(binding, "text"); }
        void price() { emitter.send("text"); }
      }`,
    "b/src/main/resources/application.yml": `
      spring.cloud.stream.bindings:
        check-in-0.destination: orders
        check-out-0.destination: prices`,
    "b/In.java": `
      import java.util.function.Function;
      import org.eclipse.microprofile.reactive.messaging.Incoming;
      import org.springframework.context.annotation.Bean;
      class In {
        @Bean
        Function<String, String> check() { return text -> text; }
        @Incoming("prices") void price() {}
      }`,
  },
  [
    "Out.order() > orders > In.check()",
    "Out.price() > prices > In.price()",
    "Out.later(Uni<String>) > prices > In.price()",
    "In.check() > prices > In.price()",
  ],
);

checkLinks(
  "Axon and Eventuate go by a message's type",
  {
    "a/Out.java": `
      import org.axonframework.commandhandling.gateway.CommandGateway;
      record Place() {}
      record Cancel() {}
      class Out { CommandGateway gateway; void place() { gateway.sendAndWait(new Place()); } }`,
    "b/In.java": `
      import org.axonframework.commandhandling.CommandHandler;
      class In { @CommandHandler void on(Place command) {} @CommandHandler void on(Cancel command) {} }`,
    "c/Saga.java": `
      import io.eventuate.tram.commands.consumer.CommandHandlersBuilder;
      class Saga {
        void handlers() { CommandHandlersBuilder.fromChannel("c").onMessage(Place.class, this::placed).build(); }
        void placed(Object message) {}
      }`,
  },
  ["Out.place() > Place > In.on(Place)", "Out.place() > Place > Saga.placed(Object)"],
);

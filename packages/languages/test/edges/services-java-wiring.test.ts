import { checkLinks } from "@vital/testing/check-edges";

const stock = {
  "stock/Stock.java": `
    import org.springframework.web.bind.annotation.*;
    @RestController class Stock {
      @GetMapping("/owners/{owner:.*}/items") void all() {}
      @PostMapping("/items") void add() {}
      @DeleteMapping("/{id}") void drop() {}
    }`,
};

checkLinks(
  "a controller's method replaces a repository's route, and a class of settings may build a URL",
  {
    ...stock,
    "stock/ItemRepository.java": `
      import org.springframework.data.rest.core.annotation.RepositoryRestResource;
      @RepositoryRestResource interface ItemRepository {}`,
    "web/Remote.java": `
      import java.net.URI;
      import org.springframework.boot.context.properties.ConfigurationProperties;
      @ConfigurationProperties class Remote {
        URI getItemsUri() { return URI.create("http://stock" + "/items"); }
      }`,
    "web/Shop.java": `
      import org.springframework.web.client.RestTemplate;
      class Shop {
        Remote remote;
        RestTemplate template;
        void add() { template.postForObject(remote.getItemsUri(), null, String.class); }
        void list() { template.getForObject(remote.getItemsUri(), String.class); }
      }`,
  },
  ["Shop.add() > POST /items > Stock.add()", "Shop.list() > GET /items > ItemRepository"],
);

checkLinks(
  "Kiota's clients",
  {
    ...stock,
    "web/ItemsRequestBuilder.java": `
      import com.microsoft.kiota.BaseRequestBuilder;
      class ItemsRequestBuilder extends BaseRequestBuilder {
        ItemsRequestBuilder(String raw, Adapter adapter) { super(adapter, "{+baseurl}/owners/{owner}/items{?page*}", raw); }
        void get(Options options) { adapter.send(toGetRequestInformation(options)); }
        Object toGetRequestInformation() { return toGetRequestInformation(null); }
        Object toGetRequestInformation(Options options) { return null; }
      }`,
  },
  ["ItemsRequestBuilder.get(Options) > GET /owners/{owner}/items > Stock.all()"],
);

checkLinks(
  "containers of listeners, and a template that a test only checks",
  {
    "worker/Setup.java": `
      import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
      import org.springframework.amqp.rabbit.listener.adapter.MessageListenerAdapter;
      import org.springframework.kafka.listener.ContainerProperties;
      class Receiver {
        void handleMessage(Object message) {}
        void receive(Object message) {}
        void onMessage(Object message) {}
      }
      class Plain { void handleMessage(Object message) {} }
      class Setup {
        Plain plain;
        Object first() {
          SimpleMessageListenerContainer container = new SimpleMessageListenerContainer();
          container.setQueueNames("parcels");
          container.setMessageListener(plainAdapter());
          return container;
        }
        MessageListenerAdapter plainAdapter() { return new MessageListenerAdapter(plain, converter()); }
        Object second(MessageListenerAdapter named) {
          SimpleMessageListenerContainer container = new SimpleMessageListenerContainer();
          container.setMessageListener(named);
          container.setQueueNames("letters");
          return container;
        }
        MessageListenerAdapter named(Receiver receiver) { return new MessageListenerAdapter(receiver, "receive"); }
        void third() {
          ContainerProperties properties = new ContainerProperties("cards");
          properties.setMessageListener(new Receiver());
        }
      }`,
    "web/Sender.java": `
      import org.springframework.amqp.rabbit.core.RabbitTemplate;
      import org.springframework.kafka.core.KafkaTemplate;
      class Sender {
        RabbitTemplate rabbit;
        KafkaTemplate kafka;
        void parcel() { rabbit.convertAndSend("parcels", this); }
        void letter() { rabbit.convertAndSend("letters", this); }
        void card() { kafka.send("cards", this); }
      }`,
    "web/src/test/java/SenderTest.java": `
      import static org.mockito.Mockito.*;
      import org.springframework.amqp.rabbit.core.RabbitTemplate;
      class SenderTest {
        RabbitTemplate rabbit;
        void sent() { verify(rabbit, times(1)).convertAndSend("parcels", this); }
        void fails() { doThrow(error).when(rabbit).convertAndSend("parcels", this); }
      }`,
  },
  [
    "Sender.parcel() > parcels > Plain.handleMessage(Object)",
    "Sender.letter() > letters > Receiver.receive(Object)",
    "Sender.card() > cards > Receiver.onMessage(Object)",
  ],
);

checkLinks(
  "a test asks its own application at a port that it learns, and a base may end in a path of its own",
  {
    ...stock,
    "stock/src/test/java/StockTest.java": `
      import org.springframework.web.client.RestTemplate;
      class StockTest {
        RestTemplate template;
        int port;
        String basePath;
        void drop() { template.delete("http://localhost:" + port + "/1"); }
        void add() { template.postForObject("http://localhost:" + port + "/" + basePath + "/items", null, String.class); }
      }`,
  },
  ["StockTest.drop() > DELETE /{id} > Stock.drop()", "StockTest.add() > POST /items > Stock.add()"],
);

checkLinks(
  "a prefix for all controllers follows the context path",
  {
    "stock/src/main/resources/application.properties": "server.servlet.context-path=/shop",
    "stock/Items.java": `
      import org.springframework.web.bind.annotation.*;
      @RestController class Items { @GetMapping("/items") void all() {} }`,
    "stock/Setup.java": `
      import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
      class Setup {
        void configure(PathMatchConfigurer paths) {
          paths.addPathPrefix("/data", HandlerTypePredicate.forAnnotation(RestController.class));
          paths.addPathPrefix("/admin", HandlerTypePredicate.forBasePackage("shop.admin"));
        }
      }`,
  },
  [],
  ["GET /shop/data/items > Items.all()"],
);

checkLinks(
  "channels, replies and transactions send",
  {
    "web/Sender.java": `
      import org.springframework.cloud.stream.annotation.Output;
      import org.springframework.cloud.stream.messaging.Source;
      import org.springframework.kafka.annotation.KafkaListener;
      import org.springframework.kafka.core.KafkaTemplate;
      import org.springframework.messaging.handler.annotation.SendTo;
      interface Channels { @Output("orders") Object orders(); }
      class Sender {
        Source source;
        KafkaTemplate kafka;
        void plain() { source.output().send(this); }
        void together() { kafka.executeInTransaction(each -> each.send("orders", this)); }
        @KafkaListener(topics = "asks") @SendTo("orders") String reply(String text) { return text; }
        @MessageMapping("/chat") @SendTo("orders") String chat(String text) { return text; }
      }`,
    "web/src/main/resources/application.properties": "spring.cloud.stream.bindings.output.destination=orders",
    "worker/Worker.java": `
      import org.springframework.kafka.annotation.KafkaListener;
      class Worker { @KafkaListener(topics = "orders") void work() {} }`,
  },
  ["Channels.orders()", "Sender.plain()", "Sender.together()", "Sender.reply(String)"].map(
    (sender) => `${sender} > orders > Worker.work()`,
  ),
);

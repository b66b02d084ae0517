import { checkMarks } from "./marked-uses.ts";

const PETS = {
  "r/Pet.java": "class Pet { void go() {} Toy toy() {} }\nclass Toy { void go() {} }\nclass Decoy { void go() {} }",
};
const withPets = (name, source) => checkMarks(name, /\.go$/, { ...PETS, "r/A.java": source });

checkMarks(
  "Lombok's accessors read and write their fields, unless a method is written",
  /^(Bill|Plain|Fluent|Frozen)\.|\.go$/,
  {
    ...PETS,
    "r/Bill.java": `
    import lombok.*;
    import lombok.experimental.Accessors;
    @Data class Bill {
      private Pet pet;
      private boolean paid, isLate;
      private Boolean open;
      @Getter(AccessLevel.NONE) private Pet hidden;
      private Pet toy;
      static Pet shared;
      Toy getToy() { return null; }
      Toy getPet(int index) { return null; }
    }
    @Getter @Setter @Accessors(fluent = true, prefix = "m") class Fluent { Pet mPet; int mode; }
    @Value @With class Frozen { Pet pet; }`,
    "r/Plain.java": "import other.Data;\n@Data class Plain { Pet pet; @lombok.Getter Toy toy; }",
    "r/A.java": `
    class Late extends Bill { Toy getPet(String name) { return null; } }
    class A {
      void use(Bill bill, Late late, Plain plain, Fluent fluent, Frozen frozen, List<Frozen> all) {
        bill.getPet().go(); // reads Bill.pet, > Pet.go
        late.getPet().go(); // reads Bill.pet, > Pet.go
        bill.setPet(null); // writes Bill.pet
        bill.setPaid(bill.isLate()); // writes Bill.paid, reads Bill.isLate
        bill.setLate(bill.isPaid()); // writes Bill.isLate, reads Bill.paid
        bill.getOpen(); // reads Bill.open
        bill.getHidden().go(); // ? go
        bill.getShared().go(); // ? go
        plain.getPet().go(); // ? go
        plain.getToy().go(); // reads Plain.toy, > Toy.go
        fluent.mode(1) // writes Fluent.mode
          .pet().go(); // reads Fluent.mPet, > Pet.go
        frozen.withPet(null) // writes Frozen.pet
          .getPet(); // reads Frozen.pet
        new Frozen(null); // writes Frozen.pet
        all.stream().map(Frozen::getPet).forEach(pet -> pet.go()); // reads Frozen.pet, > Pet.go
        BiConsumer<Bill, Pet> set = Bill::setPet; // writes Bill.pet
        val made = new Toy();
        made.go(); // > Toy.go
      }
      void written(Bill bill) {
        bill.getToy().go(); // > Bill.getToy, > Toy.go
        bill.getPet(1).go(); // > Bill.getPet, > Toy.go
      }
    }`,
    "r/B.kt": `
    fun use(bill: Bill) {
      bill.pet.go() // reads Bill.pet, > Pet.go
      bill.isPaid = true // writes Bill.paid
      bill.toy.go() // reads Bill.getToy, > Toy.go
    }`,
  },
);

checkMarks("Lombok's builders write fields, and construct their class", /^(Order|Base|Child|Made|Own)\b|\.go$/, {
  ...PETS,
  "r/Order.java": `
    import lombok.*;
    import lombok.experimental.SuperBuilder;
    @Builder(toBuilder = true) class Order { Pet pet; @Singular List<Toy> entries; void go() {} }
    @SuperBuilder class Base { int id; void go() {} }
    @SuperBuilder(setterPrefix = "with") class Child extends Base { int size; void go() {} }
    class Made { @Builder(builderMethodName = "maker", buildMethodName = "done") static Toy of(int size) {} }
    @Builder class Own { int size; static class OwnBuilder { OwnBuilder twice() {} } }`,
  "r/A.java": `
    class A {
      void use(Order order) {
        Order.builder().pet(null) // writes Order.pet
          .entry(null) // writes Order.entries
          .build().go(); // > Order, > Order.go
        Order.OrderBuilder kept = order.toBuilder();
        kept.clearEntries().build(); // reads Order.entries, > Order
        Child.builder().id(1) // writes Base.id
          .withSize(2) // writes Child.size
          .build().go(); // > Child, > Child.go
        Made.maker().size(1).done().go(); // > Made.of, > Toy.go
        Own.builder().size(1).twice() // writes Own.size, > Own.OwnBuilder.twice
          .build(); // > Own
      }
    }`,
});

checkMarks(
  "a constructor with no body writes the fields that it is given",
  /^(Box|Checked|Own|Job|Mode)\.(pet|size|rest|free)$|\.go$/,
  {
    ...PETS,
    "r/A.java": `
    import lombok.*;
    record Box(Pet pet, int size, Toy... rest) { Toy pet(int index) {} }
    record Checked(int size) { Checked {} Checked(String text) { this(1); } } // writes Checked.size
    record Own(int size) { Own(int size) { this.size = size; } } // writes Own.size
    @RequiredArgsConstructor(staticName = "of") class Job { int free; final int size = 1; final Pet pet; }
    @AllArgsConstructor enum Mode { FAST(1); final int size; } // writes Mode.size
    class A {
      void make() {
        new Box(
          null, // writes Box.pet
          1, null); // writes Box.size, writes Box.rest
        new Checked("1");
        new Checked(1); // writes Checked.size
        new Own(1);
        new Job(null); // writes Job.pet
        Job.of(null).pet.go(); // reads Job.pet, > Pet.go
      }
      void match(Object any) {
        if (any instanceof Box(var pet, _, _)) // reads Box.pet
          pet.go(); // > Pet.go
      }
    }`,
  },
);

checkMarks("a generated getter's call also reaches the method that it implements", /\.(getPet|pet)$/, {
  "r/A.java": `
    interface Owner { Object getPet(); }
    @lombok.Data class Keeper implements Owner { Object pet; }
    class A { void use(Keeper keeper) { keeper.getPet(); } } // reads Keeper.pet, > Owner.getPet`,
});

withPets(
  "a container or a mock gives the class that it is asked for",
  `
  import static org.mockito.Mockito.*;
  class Own { Decoy getBean(Class<?> type) {} }
  class A {
    void use(ApplicationContext context, ObjectProvider<Pet> some, Provider<Pet> one, Lazy<Pet> lazy, Own own, Pet pet) {
      context.getBean(Pet.class).go(); // > Pet.go
      unknown().getBean("toy", Toy.class).go(); // > Toy.go
      context.getBean("pet").go(); // ? go
      own.getBean(Pet.class).go(); // > Decoy.go
      Guice.createInjector().getInstance(Pet.class).go(); // > Pet.go
      some.getIfAvailable().go(); // > Pet.go
      some.ifAvailable(found -> found.go()); // > Pet.go
      one.get().go(); // > Pet.go
      lazy.get().go(); // > Pet.go
      mock(Pet.class).go(); // > Pet.go
      Mockito.spy(new Toy()).go(); // > Toy.go
      verify(pet, times(1)).go(); // > Pet.go
      doThrow(error).doNothing().when(pet).go(); // > Pet.go
      BDDMockito.then(pet).should().go(); // > Pet.go
      ArgumentCaptor.forClass(Toy.class).getValue().go(); // > Toy.go
      assertThat(List.of(pet)).allSatisfy(each -> each.go()); // > Pet.go
      assertThat(pet).satisfies(it -> it.go()); // > Pet.go
    }
  }`,
);

checkMarks("a compact source file has fields and methods outside any class", /\b(go|hit|pet)$/, {
  ...PETS,
  "r/A.java": `
    Pet pet = new Pet();
    void main() {
      hit(); // > hit
      pet.go(); // reads pet, > Pet.go
    }
    void hit() {}`,
});

withPets(
  "repositories and queries give their entities",
  `
  interface Pets extends JpaRepository<Pet, Long> { Slice<Toy> findToys(); }
  interface Live extends ReactiveCrudRepository<Pet, Long> {}
  class Stock implements PanacheRepository<Toy> {}
  class Cat extends PanacheEntity { void go() {} }
  class Service extends ServiceImpl<Decoy, Pet> { void use() { getById(1).go(); } } // > Pet.go
  class A {
    void use(Pets pets, Live live, Stock stock, EntityManager manager, Pageable page) {
      pets.findById(1L).orElseThrow().go(); // > Pet.go
      pets.save(null).go(); // > Pet.go
      pets.findAll().get(0).go(); // > Pet.go
      pets.findAll(page).map(Pet::toy).getContent().get(0).go(); // > Toy.go
      for (var toy : pets.findToys()) toy.go(); // > Toy.go
      live.findAll().subscribe(pet -> pet.go()); // > Pet.go
      manager.find(Pet.class, 1).go(); // > Pet.go
      manager.createQuery("", Toy.class).setParameter("a", 1).getSingleResult().go(); // > Toy.go
      manager.createQuery("").getSingleResult().go(); // ? go
      stock.find("a").firstResult().go(); // > Toy.go
      Cat.findById(1).go(); // > Cat.go
    }
  }`,
);

withPets(
  "values pass through publishers, futures, collectors and responses",
  `
  class A {
    void use(Mono<Pet> mono, Flux<Pet> flux, Single<Pet> single, ResponseEntity<Pet> entity, LiveData<Pet> live, List<Optional<Pet>> maybe) {
      mono.flatMap(pet -> Mono.just(pet.toy())).switchIfEmpty(other).block().go(); // > Toy.go
      mono.map(Pet::toy).flatMap(Mono::just).doOnNext(toy -> toy.go()); // > Toy.go
      flux.collectList().flatMapMany(Flux::fromIterable).next().subscribe(pet -> pet.go()); // > Pet.go
      Mono.zip(mono, mono.map(Pet::toy)).map(both -> both.getT2().go()); // > Toy.go
      mono.as(StepVerifier::create).assertNext(pet -> pet.go()); // > Pet.go
      single.observeOn(main).map(pet -> pet.toy()).blockingGet().go(); // > Toy.go
      CompletableFuture.supplyAsync(() -> new Pet()).thenApplyAsync(Pet::toy).join().go(); // > Toy.go
      entity.getBody().go(); // > Pet.go
      client.get().retrieve().bodyToMono(Toy.class).block().go(); // > Toy.go
      live.observe(this, pet -> pet.go()); // > Pet.go
      var pets = maybe.stream().map(Optional::get).collect(Collectors.toList());
      pets.get(0).go(); // > Pet.go
      pets.stream().collect(groupingBy(pet -> pet.toy())).forEach((toy, all) -> {
        toy.go(); // > Toy.go
        all.get(0).go(); // > Pet.go
      });
      pets.stream().collect(toMap(pet -> pet, pet -> pet.toy())).get(null).go(); // > Toy.go
      pets.stream().collect(toMap(Optional::of, List::of));
      pets.sort(Comparator.comparing(pet -> pet.go())); // > Pet.go
    }
  }`,
);

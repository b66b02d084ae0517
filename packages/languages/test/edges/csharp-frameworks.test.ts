import { checkMarks } from "./marked-uses.ts";

const PETS = {
  "r/Pet.cs":
    "class Pet { public void Go() {} public Toy Toy; public List<Toy> Toys; }\nclass Toy { public void Go() {} }\nclass Decoy { public void Go() {} }",
};
const withPets = (name, source, watched = /\.Go$/) => checkMarks(name, watched, { ...PETS, "r/A.cs": source });

withPets(
  "a container, a mapper or a mock gives the type that it is asked for",
  `
  class Own { public Decoy Resolve<T>() {} }
  record Ask : IRequest<Toy>;
  class A {
    async Task Use(IServiceProvider services, Own own, IMapper mapper, IOptionsMonitor<Pet> options, Mock<Pet> mock, IMediator mediator, Pet pet) {
      services.GetRequiredService<Pet>().Go(); // > Pet.Go
      app.Services.CreateScope().ServiceProvider.GetService<Toy>()?.Go(); // > Toy.Go
      ((Pet)services.GetService(typeof(Pet))).Go(); // > Pet.Go
      foreach (var each in services.GetServices<Toy>()) each.Go(); // > Toy.Go
      own.Resolve<Pet>().Go(); // > Decoy.Go
      mapper.Map<Toy>(pet).Go(); // > Toy.Go
      mapper.Map<Pet, Toy>(pet).Go(); // > Toy.Go
      options.CurrentValue.Go(); // > Pet.Go
      services.Configure<Toy>(toy => toy.Go()); // > Toy.Go
      new Lazy<Pet>().Value.Go(); // > Pet.Go
      (await mediator.Send(new Ask())).Go(); // > Toy.Go
      mock.Setup(it => it.Go()); // > Pet.Go
      mock.Object.Go(); // > Pet.Go
      Mock.Of<Toy>().Go(); // > Toy.Go
      Substitute.For<Toy>().Go(); // > Toy.Go
      pet.Received(1).Go(); // > Pet.Go
      Assert.IsType<ActionResult<Toy>>(null).Value.Go(); // > Toy.Go
    }
  }`,
);

checkMarks("a namespace may start in lower case", /\.Go$/, {
  "r/R.csproj": "<Project />",
  "r/Usings.cs": "global using eShop.Pets;",
  "r/Pet.cs": "namespace eShop.Pets { class Pet { public static void Go() {} } }",
  "r/A.cs": `
    namespace eShop.Web;
    class A {
      void Use(eShop.Pets.Pet pet) {
        Pet.Go(); // > Pet.Go
        eShop.Pets.Pet.Go(); // > Pet.Go
        pet.Go(); // > Pet.Go
      }
    }`,
});

checkMarks("an application extends its host and its sequences", /\.(Go|AddPets|MapPets|First|FindIndex|_pet)$/, {
  ...PETS,
  "r/Extensions.cs": `
    namespace Microsoft.Extensions.Hosting;
    static class More {
      public static void AddPets(this IHostApplicationBuilder builder) {}
      public static void MapPets(this IEndpointRouteBuilder routes) {}
      public static Toy First<T>(this IReadOnlyList<T> items) {}
      public static int Count(this ReadOnlySpan<char> text, char wanted) {}
      public static int FindIndex<T>(this IReadOnlyList<T> items, Predicate<T> test) {}
    }`,
  "r/Used.cs": `
    using Microsoft.Extensions.Hosting;
    class Used { void Use(IHostApplicationBuilder builder) { builder.AddPets(); } } // > More.AddPets`,
  "r/A.cs": `
    var builder = WebApplication.CreateBuilder(args);
    builder.AddPets(); // > More.AddPets
    builder.Build().MapPets(); // > More.MapPets
    partial class Model {
      [ObservableProperty] private Pet _pet;
      void Use(IReadOnlyList<Pet> some, IEnumerable<Pet> any, List<Pet> list, Toy toy) {
        some.First().Go(); // > More.First, > Toy.Go
        any.First().Go(); // > Pet.Go
        some.FindIndex(null); // > More.FindIndex
        list.FindIndex(null);
        some.Count(pet => pet.Go()); // > Pet.Go
        var either = any.First() ?? toy?.Go(); // > Toy.Go
        Pet = null; // writes Model._pet
      }
    }`,
});

withPets(
  "Entity Framework's queries give their entities",
  `
  class Store : DbContext { public DbSet<Pet> Pets { get; set; } }
  class A {
    async Task Use(Store store, IDbContextFactory<Store> factory, IAsyncEnumerable<Toy> stream) {
      store.Pets.Find(1).Go(); // > Pet.Go
      (await store.Set<Toy>().FindAsync(1)).Go(); // > Toy.Go
      await using var made = await factory.CreateDbContextAsync().ConfigureAwait(false);
      var pet = await made.Pets.AsNoTracking().Where(it => true).FirstOrDefaultAsync();
      pet.Toy.Go(); // > Toy.Go
      store.Pets.Include(it => it.Toys).ThenInclude(toy => toy.Go()) // > Toy.Go
        .Include(it => it.Toy).ThenInclude(toy => toy.Go()) // > Toy.Go
        .Single().Go(); // > Pet.Go
      (await store.Pets.Select(it => new { it.Toy, Own = it }).ToListAsync())[0].Own.Go(); // > Pet.Go
      store.Pets.Add(pet).Entity.Go(); // > Pet.Go
      store.Pets.GroupBy(it => it.Toy).First().Key.Go(); // > Toy.Go
      store.Pets.ToDictionary(it => 1, it => it.Toy)[1].Go(); // > Toy.Go
      await foreach (var toy in stream.WithCancellation(token)) toy.Go(); // > Toy.Go
      var query = from one in store.Pets
                  join two in stream on one.Go() equals 1 // > Pet.Go
                  let three = two
                  group one by three into all
                  select all.Key;
      query.First().Go(); // > Toy.Go
    }
  }`,
);

withPets(
  "initialisers, records, patterns and `out` use fields",
  `
  record Box(Pet Held, int Size);
  class Shelf {
    public int Size;
    public Shelf Next { get; set; }
    public void Deconstruct(out Toy toy, out int count) {}
  }
  class A {
    int Size;
    void Take([Range(Size)] Shelf shelf) {} // reads A.Size
    void Use(Box box, Shelf shelf, object any) {
      new Box(
        null, // writes Box.Held
        Size: 1); // writes Box.Size
      Box other = new(null, 2); // writes Box.Held, writes Box.Size
      (box with { Size = 3 }) // writes Box.Size
        .Held.Go(); // reads Box.Held, > Pet.Go
      var (pet, _) = box; // reads Box.Held
      pet.Go(); // > Pet.Go
      (var toy, int count) = shelf;
      toy.Go(); // > Toy.Go
      var nested = new Shelf { Next = { Size = 1 } }; // > Shelf, reads Shelf.Next, writes Shelf.Size
      Take(new() { Next = new() { Size = 1 } }); // > Shelf, writes Shelf.Next, writes Shelf.Size
      List<Shelf> all = [new() { Size = 1 }]; // > Shelf, writes Shelf.Size
      var pair = (box.Held, 1); // reads Box.Held
      pair.Held.Go(); // > Pet.Go
      var anonymous = new { Size = 1 };
      int.TryParse("", out shelf.Size); // writes Shelf.Size
      Interlocked.Increment(ref Size); // writes A.Size
      if (shelf is { Next.Size: 1 }) {} // reads Shelf.Next, reads Shelf.Size
      if (any is Box { Held: { } held }) // reads Box.Held
        held.Go(); // > Pet.Go
    }
  }`,
  /\.(Go|Held|Size|Next)$|^Shelf$/,
);

import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";
import { checkMarks } from "./marked-uses.ts";

const PETS = {
  "r/Pet.kt":
    "class Pet {\n fun go() {}\n fun toy() = Toy()\n}\nclass Toy { fun go() {} }\nclass Decoy { fun go() {} }",
};
const withPets = (name, source, watched = /\.go$/) => checkMarks(name, watched, { ...PETS, "r/A.kt": source });

withPets(
  "calling an instance, an object or a class's name runs `invoke`",
  `
  class Load { operator fun invoke(): Pet = Pet() }
  object Make { operator fun invoke(): Toy = Toy() }
  interface Shape { companion object { operator fun invoke(): Toy = Toy() } }
  class Id private constructor(raw: String) {
    companion object {
      operator fun invoke(raw: String) = Id(raw) // > Id
    }
  }
  class Size(raw: Int) { companion object { operator fun invoke(raw: String): Toy = Toy() } }
  class Model(private val load: Load) {
    fun own() = load().go() // > Load.invoke, > Pet.go
    fun given(other: Load) = other() // > Load.invoke
    fun named() {
      Make().go() // > Make.invoke, > Toy.go
      Shape().go() // > Shape.Companion.invoke, > Toy.go
      Id("a") // > Id.Companion.invoke
      Size(1) // > Size
      Size("1") // > Size.Companion.invoke
    }
  }`,
  /\.(go|invoke)$|^(Id|Size|Make|Shape)$/,
);

withPets(
  "a delegated property has the type that its delegate gives",
  `
  import kotlin.properties.Delegates
  class Own {
    operator fun getValue(owner: Any?, property: KProperty<*>): Toy = Toy()
    operator fun setValue(owner: Any?, property: KProperty<*>, value: Toy) {}
    fun go() {}
  }
  fun <T> quick(make: () -> T): Lazy<T> = lazy(make)
  interface Runs { fun go() }
  class Wrapper(inner: Runs) : Runs by inner
  class Screen : Fragment() {
    val lazily by lazy(NONE) { Pet() }
    val quickly by quick { Toy() }
    var watched by Delegates.observable(Pet()) { _, old, _ -> old.go() } // > Pet.go
    val model by viewModels<Pet>()
    val args by navArgs<Toy>()
    val injected: Pet by inject()
    val other by mystery(Pet())
    var own by Own() // > Own.getValue, > Own.setValue
    fun use(wrapper: Wrapper, holder: Lazy<Pet>) {
      lazily.go() // > Pet.go
      quickly.go() // > Toy.go
      watched.go() // > Pet.go
      model.go() // > Pet.go
      args.go() // > Toy.go
      injected.go() // > Pet.go
      other.go() // ? go
      own.go() // > Toy.go
      wrapper.go() // > Runs.go
      holder.value.go() // > Pet.go
      var state by remember(key) { mutableStateOf(Toy()) }
      state.go() // > Toy.go
    }
  }`,
  /\.(go|[gs]etValue)$/,
);

withPets(
  "values pass through containers, flows, results and coroutines",
  `
  import kotlinx.coroutines.flow.Flow
  import kotlinx.coroutines.flow.map
  interface Pets : CrudRepository<Pet, Long>
  class Keeper(pet: Pet)
  class Toys : PagingDataAdapter<Toy, Holder>()
  fun CharSequence.go() {}
  fun <T> Flow<T>.go() {}
  suspend fun use(flow: Flow<Pet>, state: StateFlow<Pet>, pets: Pets, context: ApplicationContext, adapter: Toys, styled: Spanned, outcome: NetworkResult<Pet>) {
    get<Pet>().go() // > Pet.go
    context.getBean<Toy>().go() // > Toy.go
    context.getBean(Pet::class.java).go() // > Pet.go
    Mockito.mock(Toy::class.java).go() // > Toy.go
    pets.findByIdOrNull(1)?.go() // > Pet.go
    listOf(Toy()).first().go() // > Toy.go
    flow.map { it.toy() }.stateIn(scope).value.go() // > Toy.go
    state.collect { it.go() } // > Pet.go
    MutableStateFlow(Toy()).update { it.go() } // > Toy.go
    combine(flow, flowOf(Toy())) { _, toy -> toy.go() } // > Toy.go
    scope.async(IO) { Pet() }.await().go() // > Pet.go
    withContext(IO) { Toy() }.go() // > Toy.go
    runCatching { Pet() }.onSuccess { it.go() } // > Pet.go
    runCatching { Pet() }.map { it.toy() }.getOrThrow().go() // > Toy.go
    outcome.fold({ it.go() }, { }) // > Pet.go
    items(listOf(Pet()), key = { it }) { it.go() } // > Pet.go
    val mocked: Toy = mock { on { go() } } // > Toy.go
    Keeper(mock { onBlocking { go() } }) // > Pet.go
    adapter.peek(1)?.go() // > Toy.go
    styled.go() // ? go
    mystery().apply { go() } // ? go
    context.apply { go() }
  }`,
);

withPets(
  "a library's lambda may have a receiver that the project extends",
  `
  import androidx.compose.runtime.*
  import library.feed
  fun LazyListScope.go() {}
  fun Rule.feed() {}
  fun Pet.feed() {}
  fun RowScope.Item() {}
  fun RowScope.row() = Item() // > Item
  fun use(source: PagingSource<Int, Toy>) {
    LazyColumn { go() } // ~ go
    LazyColumn { feed() }
    Row { Item() } // ~ Item
    val state = remembered()
    state.Item() // ? Item
    Pager(config) { source }.flow.map { page -> page.map { it.go() } } // > Toy.go
  }`,
  /\b(go|feed|Item)$/,
);

withPets(
  "constructors, `copy`, destructuring and templates use properties",
  `
  open class Base(val id: Int)
  data class Box(val pet: Pet, var size: Int = 0) : Base(size) { // writes Base.id
    fun show() = "of $size" // reads Box.size
  }
  class Plain(size: Int) { val size = 1 }
  fun use(box: Box, boxes: List<Box>) {
    Box(Pet()) // writes Box.pet
    Box(
      size = 1, // writes Box.size
      pet = Pet(), // writes Box.pet
    )
    Plain(size = 1)
    box.copy(size = 2) // writes Box.size
      .pet.go() // reads Box.pet, > Pet.go
    val (first, _) = box // reads Box.pet
    first.go() // > Pet.go
    for ((_, count) in boxes) count // reads Box.size
    box.size++ // writes Box.size
    --box.size // writes Box.size
    box.apply { size = 3 } // writes Box.size
  }`,
  /\.(go|pet|size|id)$/,
);

checkMarks("Java uses a property through its accessors, and Kotlin a Java accessor as a property", /ame$/, {
  "r/Cat.kt":
    "class Cat { var name = 1 }\nfun use(dog: Dog) {\n dog.name = 1 // reads Dog.setName\n dog.name // reads Dog.getName\n}\nfun Cat.rename(to: Int) {}",
  "r/Dog.java": `
    class Dog {
      private int name;
      int getName() {}
      void setName(int value) {}
      void use(Cat cat) {
        cat.getName(); // reads Cat.name
        CatKt.rename(cat, 1); // > rename
        cat.setName(1); // writes Cat.name
      }
    }`,
});

test("a spec's titled blocks are tests", async () => {
  const { objects, edges } = await graphOf({
    ...PETS,
    "r/A.kt": `
      class A : DescribeSpec({
        val pet = Pet()
        describe("a pet") {
          it("goes").config(enabled = true) { pet.go() }
        }
      })
      class B : WordSpec() {
        init {
          "a toy" should {
            "go" { Toy().go() }
          }
          "free" - { }
        }
        fun helper() { test("not one") { } }
      }
      class C { init { test("nor this") { } } }`,
  });
  const tests = objects.filter(({ kind }) => kind === "test").map(({ name }) => name);
  expect(tests).toEqual(["A.a pet", "A.a pet.goes", "B.a toy", "B.a toy.go", "B.free"]);
  expect(
    edges.filter(({ to, kind }) => kind === "calls" && to.endsWith(".go")).map(({ from, to }) => [from, to]),
  ).toEqual([
    ["r/A.kt#A.a pet.goes", "r/Pet.kt#Pet.go"],
    ["r/A.kt#B.a toy.go", "r/Pet.kt#Toy.go"],
  ]);
});

import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

/** Each line of `use` must end with what it does to the objects outside: `# r Type.field w Type.other`. */
function checkUses(name, declarations, lines) {
  test(name, async () => {
    const text = `${declarations.replace(/^ {4}/gm, "")}\n${lines.map((line) => `        ${line}`).join("\n")}\n`;
    const { edges } = await graphOf({ "r/models.py": text.trimStart() });
    const first = text.trimStart().split("\n").length - lines.length;
    const found = lines.map((line, index) => {
      const here = edges.filter(({ kind, lines }) => kind === "references" && lines?.includes(first + index));
      const uses = here.map(({ to, writes }) => `${writes?.includes(first + index) ? "w" : "r"} ${to.split("#")[1]}`);
      return `${line.split(" #")[0]} # ${uses.sort().join(" ")}`.trim();
    });
    expect(found).toEqual(lines);
  });
}

checkUses(
  "assignments of every form are writes",
  `
    total = 0
    class Point:
        x = 0
        y = 0
    class Moved(Point):
      def use(self, point: Point):`,
  [
    "global total #",
    "point.x = point.y # r Point.y w Point.x",
    "point.x += 1 # w Point.x",
    "point.x, *point.y = pair # w Point.x w Point.y",
    "for point.x in range(point.y): pass # r Point.y w Point.x",
    "with lock as point.x: pass # w Point.x",
    "del point.x, point.y # w Point.x w Point.y",
    'self.x = "far" # w Point.x',
    "print(self.x) # r Point.x",
    "copy = point.x # r Point.x",
    "copy += 1 #",
    "total = 1 # w total",
    "total += 1 # w total",
  ],
);

checkUses(
  "the keywords of a record's constructor and copies are writes",
  `
    import attr, dataclasses, typing
    from pydantic import BaseModel
    @dataclasses.dataclass
    class Point:
        x: int
        def scale(self): pass
    class Solid(Point):
        z: int
    class Pair(typing.NamedTuple):
        left: int
    @attr.s
    class Old:
        age = attr.ib()
    class Form(BaseModel):
        name: str
    class Plain:
        size: int
        def __init__(self, size): pass
    class User:
      def use(self, point: Point, pair: Pair, form: Form):`,
  [
    "Solid(x=1, z=2, scale=3) # w Point.x w Solid.z",
    "dataclasses.replace(point, x=1) # w Point.x",
    "pair._replace(left=1) # w Pair.left",
    "Old(age=1) # w Old.age",
    'form.model_copy(update={"name": ""}) # w Form.name',
    "Plain(size=1) #",
    "print(x=1) #",
  ],
);

checkUses(
  "a query reads the fields that it filters by, and writes those that it sets",
  `
    from django.db import models
    from sqlalchemy import Column, update
    class Author(models.Model):
        name = models.CharField()
    class Book(models.Model):
        name = models.CharField()
        author = models.ForeignKey(Author)
    class Row(Base):
        size = Column()
    class User:
      def use(self, book: Book, books: models.QuerySet[Book], db):`,
  [
    'Book(name="", author_id=1) # w Book.author w Book.name',
    'books.create(name="") # w Book.name',
    'books.filter(author__name__in=[]).update(name="") # r Author.name r Book.author w Book.name',
    'books.exclude(~models.Q(name="") | models.Q(pk=1)) # r Book.name',
    'books.update_or_create(pk=1, defaults={"name": ""}) # w Book.name',
    'books.order_by("-name") # r Book.name',
    'book.save(update_fields=["name"]) # w Book.name',
    "print(book.author_id) # r Book.author",
    'dict().update(name="") #',
    "Row(size=1) # w Row.size",
    "db.query(Row).filter_by(size=1) # r Row.size",
    "update(Row).values(size=1) # w Row.size",
  ],
);

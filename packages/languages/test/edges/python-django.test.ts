import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const one = (source) => ({ "r/shop/models.py": source });

check(
  "a model's manager gives its instances",
  one(`
    from django.db import models
    from django.shortcuts import get_object_or_404, get_list_or_404
    class Book(models.Model):
        def lend(self): pass
        @classmethod
        def newest(cls): cls.objects.latest("id").lend()
    class Novel(Book):
        def lend(self): pass
    def got(): Book.objects.get(pk=1).lend()
    def chained(): Book.objects.filter(pk=1).exclude(pk=2).order_by("pk").first().lend()
    def looped():
        for book in Book.objects.all()[:5]: book.lend()
    def indexed(): Book.objects.all()[0].lend()
    def paired():
        book, created = Book.objects.get_or_create(pk=1)
        book.lend()
    def flag():
        book, created = Book.objects.get_or_create(pk=1)
        created.lend()
    async def awaited(): (await Book.objects.aget(pk=1)).lend()
    async def streamed():
        async for book in Book.objects.all(): book.lend()
    def inherited(): Novel.objects.create().lend()
    def found(): get_object_or_404(Book, pk=1).lend()
    def narrowed(): get_object_or_404(Novel.objects.filter(pk=1)).lend()
    def listed(): get_list_or_404(Book)[0].lend()
    def annotated(books: models.QuerySet[Book]): books.last().lend()
    def plain(): Book.objects.values("pk").first().lend()`),
  [
    ..."Book.newest got chained looped indexed paired awaited streamed found listed annotated"
      .split(" ")
      .map((caller) => `${caller} > Book.lend`),
    "inherited > Novel.lend",
    "narrowed > Novel.lend",
  ],
);

check(
  "custom managers and querysets keep their methods and their model",
  one(`
    from django.db import models
    from trees import TreeManager
    class Shelved(models.QuerySet):
        def shelved(self): return self.filter(out=False)
        def oldest(self): return self.first()
    class Rare(Shelved): pass
    class Stock(models.Manager):
        def get_queryset(self): return Shelved(self.model).filter(lost=False)
        def restock(self): return self.create()
    class Both(models.Manager.from_queryset(Shelved)):
        def audit(self): pass
    MadeManager = models.Manager.from_queryset(Rare)
    class Item(models.Model):
        objects = Rare.as_manager()
        stock = Stock()
        both = Both()
        inline = models.Manager.from_queryset(Shelved)()
        made = MadeManager()
        tree = TreeManager()
        def lend(self): pass
    class Map(Item):
        def lend(self): pass
    def as_manager(): Item.objects.filter().shelved().oldest().lend()
    def subclass(): Map.objects.shelved().get().lend()
    def manager(): Item.stock.restock().lend()
    def through(): Item.stock.all().shelved().get().lend()
    def both(): Item.both.audit(), Item.both.shelved().get().lend()
    def inline(): Item.inline.shelved().get().lend()
    def made(): Item.made.shelved().get().lend()
    def library(): Item.tree.get().lend()`),
  [
    "Stock.get_queryset > Shelved",
    "Item.stock > Stock",
    "Item.both > Both",
    "Item.made > MadeManager",
    "Item.made > Rare",
    ..."as_manager subclass through both inline made".split(" ").map((caller) => `${caller} > Shelved.shelved`),
    ..."as_manager manager through both inline made library".split(" ").map((caller) => `${caller} > Item.lend`),
    "as_manager > Shelved.oldest",
    "subclass > Map.lend",
    "manager > Stock.restock",
    "both > Both.audit",
  ],
);

const LIBRARY = {
  "r/site/settings.py": 'AUTH_USER_MODEL = "people.Reader"',
  "r/people/models.py": `
    from django.contrib.auth.models import AbstractUser
    from django.db import models
    class Reader(AbstractUser):
        def greet(self): pass
    class Author(models.Model):
        mentor = models.ForeignKey("self", models.CASCADE, related_name="pupils")
        def greet(self): pass`,
  "r/press/models.py": `
    from django.db import models
    class Author(models.Model):
        def greet(self): pass`,
  "r/shop/models.py": `
    from django.conf import settings
    from django.db import models
    from people.models import Author as Writer
    class Book(models.Model):
        author = models.ForeignKey(Writer, models.CASCADE)
        editor = models.ForeignKey(to="press.Author", on_delete=models.CASCADE, related_name="edited")
        readers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="read")
        cover = models.OneToOneField("Cover", models.CASCADE)
        def lend(self): pass
    class Cover(models.Model):
        pass
    class Note(models.Model):
        book = models.ForeignKey(Book, models.CASCADE, related_name="%(class)ss")
        class Meta:
            abstract = True
    class Review(Note):
        def lend(self): pass`,
};

check(
  "relations lead both ways, by class, by label and by the settings",
  {
    ...LIBRARY,
    "r/main.py": `
      from django.apps import apps
      from django.contrib.auth import get_user_model
      from people.models import Author, Reader
      from press import models as press
      from shop.models import Book, Cover
      User = get_user_model()
      def by_class(book: Book): book.author.mentor.greet()
      def by_label(book: Book): book.editor.greet()
      def by_setting(book: Book): book.readers.first().greet()
      def default_name(author: Author): author.book_set.get().lend()
      def own_kind(author: Author): author.pupils.get().greet()
      def given_name(editor: press.Author): editor.edited.get().lend()
      def other_author(editor: press.Author, author: Author): editor.book_set.get().lend(), author.edited.get().lend()
      def inherited(book: Book): book.reviews.get().lend()
      def one_to_one(cover: Cover): cover.book.lend()
      def of_user(reader: Reader): reader.read.get().lend()
      def user_model(): User.objects.get().greet()
      def requested(request): request.user.greet()
      def looked_up(): apps.get_model("shop", "book").objects.get().lend()`,
  },
  [
    ..."by_class own_kind".split(" ").map((caller) => `r/main.py#${caller} > r/people/models.py#Author.greet`),
    "r/main.py#inherited > r/shop/models.py#Review.lend",
    "r/main.py#by_label > r/press/models.py#Author.greet",
    ..."by_setting user_model requested"
      .split(" ")
      .map((caller) => `r/main.py#${caller} > r/people/models.py#Reader.greet`),
    ..."default_name given_name one_to_one of_user looked_up"
      .split(" ")
      .map((caller) => `r/main.py#${caller} > r/shop/models.py#Book.lend`),
  ],
);

check(
  "views, forms, admins, serializers, factories and signals know their model",
  one(`
    import factory
    from django import forms
    from django.contrib import admin
    from django.db import models
    from django.views import generic
    from rest_framework import serializers, viewsets
    class Book(models.Model):
        def lend(self): pass
    class Disc(models.Model):
        def lend(self): pass
    class BookForm(forms.ModelForm):
        class Meta:
            model = Book
        def clean(self): self.instance.lend()
    class Edit(generic.UpdateView):
        model = Book
        form_class = BookForm
        def post(self): self.get_object().lend()
        def get_success_url(self): self.object.lend()
        def form_valid(self, form): form.save().lend()
        def get_queryset(self): super().get_queryset().first().lend()
    class DiscSerializer(serializers.ModelSerializer):
        class Meta:
            model = Disc
        def get_due(self, obj): obj.lend()
        def create(self, data): super().create(data).lend()
    class Discs(viewsets.ModelViewSet):
        queryset = Disc.objects.all()
        serializer_class = DiscSerializer
        def borrow(self): self.get_object().lend()
        def perform_create(self, serializer): serializer.save().lend()
    @admin.register(Book)
    class BookAdmin(admin.ModelAdmin):
        def lend_all(self, request, queryset):
            for book in queryset: book.lend()
    class Report:
        model = Book
        def show(self, obj): obj.lend()
    class BookFactory(factory.django.DjangoModelFactory):
        class Meta:
            model = "shop.Book"
    def called(): BookFactory().lend()
    @receiver([post_save, post_delete], sender=Book)
    def saved(sender, instance, **others): instance.lend()
    @receiver(m2m_changed, sender=Book)
    def linked(sender, instance, **others): instance.lend()
    def batch(): BookFactory.create_batch(2)[0].lend()`),
  [
    ..."BookForm.clean Edit.post Edit.get_success_url Edit.form_valid Edit.get_queryset BookAdmin.lend_all called batch saved"
      .split(" ")
      .map((caller) => `${caller} > Book.lend`),
    ..."DiscSerializer.get_due DiscSerializer.create Discs.borrow Discs.perform_create"
      .split(" ")
      .map((caller) => `${caller} > Disc.lend`),
    "called > BookFactory",
  ],
);

check(
  "where Django is indexed, calls reach both its methods and the model's",
  {
    "dj/django/__init__.py": "",
    "dj/django/shortcuts.py": "def get_object_or_404(klass, **lookups): pass",
    "dj/django/db/__init__.py": "",
    "dj/django/db/models/__init__.py": `
      from django.db.models.base import Model
      from django.db.models.manager import Manager
      from django.db.models.query import QuerySet`,
    "dj/django/db/models/base.py": "class Model: pass",
    "dj/django/db/models/query.py": `
      class QuerySet:
          def filter(self): pass
          def get(self): pass`,
    "dj/django/db/models/manager.py": `
      from django.db.models.query import QuerySet
      class BaseManager: pass
      class Manager(BaseManager.from_queryset(QuerySet)): pass`,
    "app/models.py": `
      from django.db import models
      from django.shortcuts import get_object_or_404
      class Book(models.Model):
          def lend(self): pass
      def got(): Book.objects.filter().get().lend()
      def found(): get_object_or_404(Book).lend()`,
  },
  [
    "app/models.py#got > dj/django/db/models/query.py#QuerySet.filter",
    "app/models.py#got > dj/django/db/models/query.py#QuerySet.get",
    "app/models.py#got > app/models.py#Book.lend",
    "app/models.py#found > dj/django/shortcuts.py#get_object_or_404",
    "app/models.py#found > app/models.py#Book.lend",
  ],
);

test("a call that may reach the project through a library's value is unresolved", async () => {
  const { unresolved } = await graphOf(
    one(`
      from django.db import models
      from django.http import HttpRequest
      from flask import g
      from flask_login import current_user
      class Book(models.Model): pass
      def view(request: HttpRequest, books: models.QuerySet):
          request.user.greet(), g.store.open(), current_user.wave()
          books.shelved(), Book.objects.all().rare(), Book.objects.get().shelf.dust()
          Book.objects.filter().count(), Book.objects.get().save()`),
  );
  expect(unresolved.map(({ name }) => name).sort()).toEqual(["dust", "greet", "open", "rare", "shelved", "wave"]);
});

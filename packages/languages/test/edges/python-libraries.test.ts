import { check } from "@vital/testing/check-edges";

const one = (source) => ({ "r/a.py": source });
const each = (callers, callee) => callers.split(" ").map((caller) => `${caller} > ${callee}`);

check(
  "SQLAlchemy's queries and statements give their model",
  one(`
    from sqlalchemy import Column, create_engine, select
    from sqlalchemy.ext.asyncio import AsyncSession
    from sqlalchemy.orm import Session, declarative_base, sessionmaker
    Base = declarative_base()
    Local = sessionmaker(bind=create_engine(""))
    class Ship(Base):
        __tablename__ = "ships"
        name = Column()
        def dock(self): pass
    class Boat(Base):
        __tablename__ = "boats"
        def dock(self): pass
    def queried(db: Session): db.query(Ship).filter_by(name="").first().dock()
    def untyped(db): db.query(Ship).all()[0].dock()
    def by_key(db: Session): db.get(Ship, 1).dock()
    def made():
        with Local() as db: db.scalar(select(Ship).where(True)).dock()
    def scalars(db: Session):
        for ship in db.execute(select(Ship)).unique().scalars().all(): ship.dock()
    def rows(session):
        for (ship,) in session.execute(select(Ship)): ship.dock()
    def whole_row(db: Session): db.execute(select(Ship)).first().dock()
    def column(db: Session): db.scalar(select(Ship.name)).dock()
    async def awaited(db: AsyncSession): (await db.scalars(select(Boat))).one().dock()`),
  [...each("queried untyped by_key made scalars rows", "Ship.dock"), "made > Local", "awaited > Boat.dock"],
);

check(
  "relationships lead to models that the file never imports",
  {
    "r/db.py": "from flask_sqlalchemy import SQLAlchemy\ndb = SQLAlchemy()",
    "r/ports.py": `
      from db import db
      class Port(db.Model):
          id = db.Column()
          ships = db.relationship("Ship", backref="port", lazy="dynamic")
          def close(self): pass`,
    "r/ships.py": `
      from sqlalchemy.orm import Mapped, relationship
      from db import db
      class Ship(db.Model):
          home: Mapped["Port | None"] = relationship()
          calls: Mapped[list["Port"]] = relationship()
          def close(self): pass`,
    "r/main.py": `
      from sqlmodel import Relationship, Session, SQLModel, select
      from db import db
      from ports import Port
      from ships import Ship
      class Crew(SQLModel, table=True):
          ship: "Ship" = Relationship()
      def dynamic(): Port.query.get_or_404(1).ships.first().close()
      def backref(): db.session.get(Ship, 1).port.close()
      def mapped(): db.get_or_404(Ship, 1).home.close()
      def listed(): db.paginate(db.select(Ship)).items[0].calls[0].close()
      def executed(session: Session): session.exec(select(Crew)).one().ship.close()`,
  },
  [
    ...each("r/main.py#dynamic r/main.py#executed", "r/ships.py#Ship.close"),
    ...each("r/main.py#backref r/main.py#mapped r/main.py#listed", "r/ports.py#Port.close"),
  ],
);

check(
  "validators, dependencies and containers give what they are asked for",
  one(`
    import dataclasses, injector, punq
    from typing import Annotated
    from dependency_injector import containers, providers
    from fastapi import Depends
    from pydantic import BaseModel, TypeAdapter
    from elsewhere import Container as Other
    class Form(BaseModel):
        def send(self): pass
    class Mail(Form):
        def send(self): pass
    def opened(): yield Mail()
    Current = Annotated[Mail, Depends(opened)]
    class Wiring(containers.DeclarativeContainer):
        mail = providers.Singleton(Mail, host="")
    def validated(data): Mail.model_validate(data).model_copy().send()
    def adapted(data): TypeAdapter(Mail).validate_python(data).send()
    def replaced(mail: Mail): dataclasses.replace(mail).send()
    def yielded(mail=Depends(opened)): mail.send()
    def by_class(mail=Depends(Mail)): mail.send()
    def aliased(mail: Current): mail.send()
    def injected(): injector.Injector().get(Mail).send()
    def resolved(): punq.Container().resolve(Mail).send()
    def provided(wiring: Wiring): wiring.mail().send()
    def unknown(): Other().resolve(Mail).send()`),
  [
    "opened > Mail",
    "provided > Wiring.mail",
    ...each("validated adapted replaced yielded by_class aliased injected resolved provided", "Mail.send"),
  ],
);

check(
  "a call reaches a function through its wrappers and its queue",
  one(`
    import functools
    from asgiref.sync import sync_to_async
    from celery import shared_task
    from functools import lru_cache, partial, partialmethod, singledispatch
    def send(to): pass
    def other(): pass
    @shared_task(bind=True)
    def sweep(self): pass
    urgent = partial(send, "boss")
    cached = lru_cache(maxsize=2)(send)
    later = lru_cache(lambda: send(1))
    class Desk:
        def post(self, to): pass
        up = partialmethod(post, "boss")
        def __call__(self): pass
    @singledispatch
    def show(value): pass
    @show.register
    def show_int(value: int): pass
    def named(): urgent()
    def configured(): cached(other)
    def local():
        bound = functools.partial(send, 1)
        bound()
    def wrapped(): functools.wraps(other)(send)()
    async def threaded(): await sync_to_async(send)(other)
    async def with_options(): await sync_to_async(thread_sensitive=True)(send)(1)
    def literal(): later()
    def method(desk: Desk): desk.up(), desk()
    def queued(): sweep.delay()
    def scheduled(): sweep.apply_async(countdown=1)
    def no_task(): send.delay()`),
  [
    ...each("later named configured local wrapped threaded with_options", "send"),
    "named > urgent",
    "configured > cached",
    "literal > later",
    "method > Desk.up",
    "method > Desk.post",
    "method > Desk.__call__",
    ...each("queued scheduled", "sweep"),
  ],
  ["show_int overrides show"],
);

check(
  "a class constructs itself, and what is assigned through it or to an outer name keeps its type",
  one(`
    class Kiln:
        _only = None
        @classmethod
        def shared(cls):
            cls._only = cls()
            return cls._only
        def twin(self): return type(self)()
        def clone(self): Kiln.last = self.__class__()
        def fire(self): pass
    class Oven:
        def fire(self): pass
    def start():
        global current
        current = Kiln()
    def shadowed():
        current = Oven()
    current = None
    def singleton(): Kiln.shared().fire()
    def by_name(): Kiln.last.fire()
    def by_global(): current.fire()
    def outer():
        oven = None
        def light():
            nonlocal oven
            oven = Oven()
        oven.fire()`),
  [
    ...each("Kiln.shared Kiln.twin Kiln.clone start", "Kiln"),
    ...each("shadowed outer.light", "Oven"),
    ...each("singleton by_name by_global", "Kiln.fire"),
    "singleton > Kiln.shared",
    "outer > Oven.fire",
  ],
);

check(
  "Peewee's and Tortoise's models have finders and relations",
  {
    "r/a.py": `
      from peewee import *
      class Owner(Model):
          name = CharField()
          def feed(self): pass
      class Pet(Model):
          owner = ForeignKeyField(Owner, backref="pets")
          def feed(self): pass
      def forward(): Pet.select().where(True).first().owner.feed()
      def back(): Owner.get_by_id(1).pets[0].feed()`,
    "r/b.py": `
      from tortoise import fields, models
      class Team(models.Model):
          name = fields.TextField()
          def play(self): pass
      class Match(models.Model):
          home = fields.ForeignKeyField("models.Team", related_name="matches")
          def play(self): pass
      async def forward(): (await Match.filter(pk=1).limit(1))[0].home.play()
      async def back():
          async for match in (await Team.get(pk=1)).matches.all(): match.play()`,
  },
  [
    "r/a.py#forward > r/a.py#Owner.feed",
    "r/a.py#back > r/a.py#Pet.feed",
    "r/b.py#forward > r/b.py#Team.play",
    "r/b.py#back > r/b.py#Match.play",
  ],
);

check(
  "a wildcard carries what __all__ lists, and never a name that came from the package itself",
  {
    "r/shop/__init__.py": "from .orders import *\nfrom .carts import *\nfrom .bills import *",
    "r/shop/orders.py": "def place(): pass\ndef total(): pass",
    "r/shop/carts.py": '__all__ = ("fill",)\ndef fill(): pass\ndef total(): pass',
    "r/shop/bills.py": "from shop import place",
    "r/main.py": "import shop\ndef run(): shop.place(), shop.fill(), shop.total()\ndef direct(): shop.carts.total()",
  },
  [
    "r/main.py#run > r/shop/orders.py#place",
    "r/main.py#run > r/shop/orders.py#total",
    "r/main.py#run > r/shop/carts.py#fill",
    "r/main.py#direct > r/shop/carts.py#total",
  ],
);

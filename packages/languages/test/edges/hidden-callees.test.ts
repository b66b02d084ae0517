// A call that may reach the project's code, though it looks like a library's, is listed as unresolved.
import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const unresolvedIn = async (files) =>
  (await graphOf(files)).unresolved.map(({ from, name }) => `${from.slice(from.indexOf("#") + 1)} ${name}`).sort();

test("Ruby: a method that is patched into a library's class", async () => {
  const files = {
    "r/patches.rb": `
class String
  def shout; end
end
def Time.noon; end
class << Date
  def payday; end
end
Array.class_eval do
  def middle; end
end
module Quiet
  refine String do
    def whisper; end
  end
end
class Own
  def strip; end
  def shout; end
end`,
    "r/a.rb": `
def core = "a".shout
def singleton = Time.noon
def opened = Date.payday
def evaluated = [Own.new].middle
def refined = "a".whisper
def library = "a".strip
def own = Own.new.shout`,
  };
  const found = (await unresolvedIn(files)).filter((call) => !/class_eval|refine$/.test(call));
  expect(found).toEqual(["core shout", "evaluated middle", "opened payday", "refined whisper", "singleton noon"]);
});

check(
  "Ruby: a subscript calls `[]` or `[]=`",
  {
    "r/a.rb": `
    class Table
      def self.[](name) = 1
      def [](key) = 1
      def []=(key, value); end
    end
    class Desk
      def of_class = Table[:a]
      def read = Table.new[:a]
      def write
        table = Table.new
        table[:a] = 1
      end
      def unknown(options) = options[:a]
    end`,
  },
  [
    "Desk.of_class > Table.[]",
    "Desk.read > Table",
    "Desk.read > Table.[]~2",
    "Desk.write > Table",
    "Desk.write > Table.[]=",
  ],
);

test("Python: `object`, and the bases that add no methods", async () => {
  const source = `
from abc import ABC
from typing import Generic, TypeVar
from library import Widget

class Shape(ABC):
    def describe(self): self.area()
class Box(Generic[TypeVar("T")]):
    def describe(self): self.open()
class Button(Widget):
    def describe(self): self.paint()

def anything(value: object): value.close()
`;
  const found = await unresolvedIn({ "r/a.py": source });
  expect(found).toEqual(["Box.describe open", "Shape.describe area", "anything close"]);
});

test("Python: a method that no string has", async () => {
  const source = `
def send(streams: list[str]):
    streams = look_up(streams)
    for stream in streams: stream.publish()
def check(name: str): name.startswith("a")
`;
  expect(await unresolvedIn({ "r/a.py": source })).toEqual(["send publish"]);
});

test("Django: the value of a column whose class is the project's", async () => {
  const source = `
from django.db import models

class SeasonField(models.DateField): pass
class Book(models.Model):
    published = SeasonField()

def season(book: Book): book.published.season()
`;
  expect(await unresolvedIn({ "r/models.py": source })).toEqual(["season season"]);
});

test("Django: what an abstract model lacks may be a subclass's", async () => {
  const source = `
from django.db import models

class Base(models.Model):
    class Meta:
        abstract = True
    def touch(self): super().save()
class Request(Base):
    def accept(self): pass

def any_model(row: Base): row.accept()
def one_model(row: Request): row.save()
`;
  expect(await unresolvedIn({ "r/models.py": source })).toEqual(["any_model accept"]);
});

test("Java: what an interface or an abstract class has from a library may be a subtype's", async () => {
  const source = `
import reactor.core.Disposable;
interface Watcher extends Disposable {}
abstract class Base implements Disposable {}
class Worker extends Thread implements Watcher { public void dispose() {} }
class Desk {
  void ofInterface(Watcher watcher) { watcher.dispose(); }
  void ofAbstract(Base base) { base.dispose(); }
  void ofClass(Worker worker) { worker.interrupt(); }
}`;
  const found = await unresolvedIn({ "r/Desk.java": source });
  expect(found).toEqual(["Desk.ofAbstract(Base) dispose", "Desk.ofInterface(Watcher) dispose"]);
});

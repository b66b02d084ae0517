import { check } from "@vital/testing/check-edges";
import { edgesIn, graphOf } from "@vital/testing/memory-graph";
import { indexed } from "@vital/testing/workspace";
import { expect, test } from "vitest";

const one = (source) => ({ "r/a.go": source });

check(
  "go.mod leads to a package, whatever it is called, here or in another repo",
  {
    "kit/go.mod": "module example.com/go-kit/v2 // the second\n",
    "kit/kit.go": "package kit\nfunc New() {}\n",
    "kit/logging/log.go": "package log\nfunc Info() {}\n",
    "kit/dsl/dsl.go": "package dsl\nfunc Rule() {}\n",
    "app/go.mod": "module app\nreplace (\n\told.example/db v1.0.0 => ./third/db\n)\n",
    "app/third/db/db.go": "package db\nfunc Open() {}\n",
    "app/main.go": `
      package main
      import (
        "example.com/go-kit/v2"
        "example.com/go-kit/v2/logging"
        . "example.com/go-kit/v2/dsl"
        store "old.example/db"
        "errors"
      )
      func main() { kit.New(); log.Info(); Rule(); store.Open(); errors.New("") }`,
  },
  ["kit/kit.go#New", "kit/logging/log.go#Info", "kit/dsl/dsl.go#Rule", "app/third/db/db.go#Open"].map(
    (callee) => `app/main.go#main > ${callee}`,
  ),
  ["app/main.go#<module> imports kit/kit.go#New"],
);

check(
  "a package spans its folder, but for its external tests",
  {
    "r/go.mod": "module r\n",
    "r/box.go": "package r\ntype Box[T any] struct{ item T }\ntype Job struct{}\nfunc helper() {}\n",
    "r/methods.go": "package r\nfunc (b *Box[V]) Get() V { helper(); return b.item }\nfunc (Job) Run() {}\n",
    "r/box_test.go": `
      package r_test
      import "r"
      func helper() {}
      func Test(b r.Box[r.Job]) { helper(); b.Get().Run() }`,
  },
  [
    "r/methods.go#Box.Get > r/box.go#helper",
    "r/box_test.go#Test > r/box_test.go#helper",
    "r/box_test.go#Test > r/methods.go#Box.Get",
    "r/box_test.go#Test > r/methods.go#Job.Run",
  ],
);

check(
  "receivers are typed by results, ranges, embedding, assertions and literals",
  one(`
    package a
    type Job struct{}
    func (j *Job) Run() {}
    type Jobs []*Job
    type Worker struct { *Job; queue chan Job }
    func load() (Jobs, error) { return nil, nil }
    func First[T any](items []T) T { return items[0] }
    func results() { jobs, _ := load(); for _, job := range jobs { job.Run() } }
    func keys(jobs map[string]Job) { for name := range jobs { name.Run() } }
    func embedded(w Worker) { w.Run() }
    func received(w Worker) { job := <-w.queue; job.Run() }
    func switched(x any) { switch v := x.(type) { case *Job: v.Run() } }
    func table() { for _, tt := range []struct{ job Job }{} { tt.job.Run() } }
    func inferred(jobs []Job) { First(jobs).Run() }
    func converted(all []*Job) { Jobs(all)[0].Run() }`),
  [
    "results > load",
    "inferred > First",
    ...["results", "embedded", "received", "switched", "table", "inferred", "converted"].map(
      (caller) => `${caller} > Job.Run`,
    ),
  ],
  ["Worker extends Job", "converted references Jobs", "Job contains Job.Run"],
);

check(
  "a name is hidden only after its declaration, and only in its block",
  one(`
    package a
    type Job struct{}
    func (Job) Run() {}
    func job() Job { return Job{} }
    func after() { job := job(); job.Run() }
    func block() { if job := 1; job > 0 {}; job() }
    func parameter(job func()) { job() }`),
  ["after > job", "after > Job.Run", "block > job"],
);

test("a type implements the interfaces whose methods it has, in its repo and in those that it requires", async () => {
  const edges = await edgesIn({
    "kit/go.mod": "module kit\n",
    "kit/io.go": `
      package kit
      type Closer interface { Close() error }
      type Store interface { Closer; Get(key string) int }
      type Other interface { Get(key int) int }
      type Larger interface { Close() error; Flush() }`,
    "unrelated/io.go": "package unrelated\ntype Closer interface { Close() error }\n",
    "app/go.mod": "module app\nrequire kit v1.0.0\n",
    "app/db.go": "package app\ntype DB struct{}\nfunc (DB) Close() error { return nil }\n",
    "app/get.go": "package app\nfunc (*DB) Get(name string) int { return 0 }\n",
  });
  expect(edges.filter((edge) => /implements|overrides/.test(edge)).sort()).toEqual([
    "app/db.go#DB implements kit/io.go#Closer",
    "app/db.go#DB implements kit/io.go#Store",
    "app/db.go#DB.Close overrides kit/io.go#Closer.Close",
    "app/get.go#DB.Get overrides kit/io.go#Store.Get",
  ]);
});

test("a method is in its type's region, whichever file it is in", async () => {
  const { objects } = await graphOf({
    "r/db/db.go": "package db\ntype DB struct{}\n",
    "r/db/get.go": "package db\nfunc (d *DB) Get() {}\nfunc free() {}\n",
  });
  expect(objects.filter(({ kind }) => kind !== "module").map(({ name, region }) => [name, region])).toEqual([
    ["DB", "r/db/#DB"],
    ["DB.Get", "r/db/#DB"],
    ["free", "r/db/get.go#<module>"],
  ]);
});

check(
  "a call leads to the default build's function, and the variants override it",
  {
    "r/a.go": "package a\nfunc run() { open(); seek(); onlyThere() }\n",
    "r/usual.go": "//go:build (linux || darwin) && !tiny\n\npackage a\nfunc open() {}\nfunc seek() {}\n",
    "r/tiny.go": "//go:build tiny\n\npackage a\nfunc seek() {}\n",
    "r/open_windows.go": "package a\nfunc open() {}\nfunc onlyThere() {}\n",
    "r/use_windows.go": "package a\nfunc use() { open(); run() }\n",
  },
  [
    "r/a.go#run > r/usual.go#open",
    "r/a.go#run > r/usual.go#seek",
    "r/a.go#run > r/open_windows.go#onlyThere",
    "r/use_windows.go#use > r/open_windows.go#open",
    "r/use_windows.go#use > r/a.go#run",
  ],
  ["r/tiny.go#seek overrides r/usual.go#seek", "r/open_windows.go#open overrides r/usual.go#open"],
);

check(
  "brackets before a call hold a type or an index; a defined type's method hides its source's",
  one(`
    package a
    type Job struct{}
    func (Job) Run() {}
    type Task Job
    func (Task) Run() {}
    var handlers []func(int, int)
    func get[T any](from, key string) T {}
    func typed() { get[Task]("a", "b").Run() }
    func indexed(i int) { handlers[i](1, 2) }`),
  ["typed > get", "typed > Task.Run"],
);

test("a region gets one companion, from any of its files", async () => {
  const { vital } = await indexed({
    "r/get.go": "package db\nfunc (d *DB) Get() {}\n",
    "r/db.go": "package db\ntype DB struct{}\nfunc (d *DB) Close() { d.flush() }\nfunc (d *DB) flush() {}\n",
  });
  const { items } = await vital.allocate({
    query: "",
    fragments: [
      { path: "get.go", start: 2, score: 2 },
      { path: "db.go", start: 3, score: 1 },
    ],
  });
  expect(items.filter(({ role }) => role === "companion").map(({ object }) => object.id)).toEqual(["r/db.go#DB"]);
});

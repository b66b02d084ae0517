import { check } from "@vital/testing/check-edges";

/** Each caller must reach `Job.run`, and none the decoy. */
const reaches = (name, source, callers, others = []) =>
  check(name, { "r/a.tsx": `class Job { run() {} }\nclass Race { run() {} }\n${source}` }, [
    ...callers.split(" ").map((caller) => `${caller} > Job.run`),
    ...others,
  ]);

reaches(
  "Vue's refs hold their values",
  `import { computed, inject, type InjectionKey, reactive, ref, type Ref, unref, watch } from "vue";
  import { ref as other } from "firebase";
  declare const KEY: InjectionKey<Job>;
  function written() { ref<Job | null>(null).value?.run(); }
  function inferred(job: Job) { ref(job).value.run(); }
  function derived(jobs: Ref<Job[]>) { computed(() => jobs.value[0]).value.run(); }
  function writable(job: Job) { computed({ get: () => job }).value.run(); }
  function nested(job: Ref<Job>) { reactive({ job }).job.run(); }
  function unwrapped(job: Ref<Job>) { unref(job).run(); }
  function watched(job: Ref<Job>) { watch(job, (next) => next.run()); }
  function injected() { inject(KEY).run(); }
  function foreign(job: Job) { other(job).value.run(); }`,
  "written inferred derived writable nested unwrapped watched injected",
);

reaches(
  "React's hooks and classes hold their values",
  `import React, { createContext, forwardRef, use, useContext, useReducer, useRef, useState } from "react";
  declare const Jobs: React.Context<Job>;
  function context() { useContext(createContext<Job | null>(null))?.run(); }
  function used() { use(Jobs).run(); }
  function held() { React.useRef<Job>(null).current?.run(); }
  function reduced(job: Job) { const [state] = useReducer((old) => old, { job }); state.job.run(); }
  function updated() { const [, setJob] = useState<Job>(); setJob((old) => old.run()); }
  function forwarded() { forwardRef<Race, { job: Job }>(({ job }) => job.run()); }
  class Page extends React.Component<{ job: Job }> { render() { this.props.job.run(); } }`,
  "context used held reduced updated forwarded Page.render",
);

reaches(
  "a query's data is what its function gives",
  `import { useMutation, useQuery } from "@tanstack/react-query";
  import useSWR from "swr";
  declare const load: () => Promise<Job>, loadRace: () => Promise<Race>;
  function save() {}
  function queried() { const { data } = useQuery({ queryKey: [], queryFn: load }); data?.run(); }
  function selected(job: Job) { useQuery({ queryFn: loadRace, select: () => job }).data.run(); }
  function stale() { useSWR("key", load).data.run(); }
  function mutated() { useMutation({ mutationFn: save }).mutate(); }`,
  "queried selected stale",
  ["mutated > save"],
);

reaches(
  "an observable's values pass through its operators",
  `import { BehaviorSubject, combineLatest, firstValueFrom, Observable, of, Subject, takeUntil } from "rxjs";
  import { filter, map, switchMap, tap, toArray } from "rxjs/operators";
  function subscribed(jobs: Observable<Job>) { jobs.subscribe((job) => job.run()); }
  function observed(jobs: Subject<Job>) { jobs.asObservable().subscribe({ next: (job) => job.run() }); }
  function current(job: Job) { new BehaviorSubject(job).value.run(); }
  function kept(jobs: Observable<Job>, end) { jobs.pipe(takeUntil(end), filter(Boolean), tap((job) => job.run())); }
  function mapped(all: Observable<{ job: Job }>) { all.pipe(map((one) => one.job)).subscribe((job) => job.run()); }
  function switched(races: Observable<Race>, job: Job) { races.pipe(switchMap(() => of(job)), map((next) => next.run())); }
  function combined(races: Subject<Race>, jobs: Subject<Job>) { combineLatest([races, jobs]).subscribe(([, job]) => job.run()); }
  async function awaited(jobs: Observable<Job>, end) { (await firstValueFrom(jobs.pipe(takeUntil(end)))).run(); }
  function lost(races: Observable<Race>, f) { races.pipe(map((race) => f(race)), tap((other) => other.run())); }
  function gathered(races: Observable<Race>) { races.pipe(toArray()).subscribe((all) => all.run()); }`,
  "subscribed observed current kept mapped switched combined awaited",
);

reaches(
  "Angular's injectors, signals and queries give instances",
  `import { computed, inject, InjectionToken, Injector, input, signal, viewChild } from "@angular/core";
  import { toSignal } from "@angular/core/rxjs-interop";
  import { HttpClient } from "@angular/common/http";
  import { TestBed } from "@angular/core/testing";
  const JOB = new InjectionToken<Job>("job");
  function injected() { inject(Job).run(); }
  function byToken() { inject(JOB).run(); }
  function got(injector: Injector) { injector.get(Job).run(); }
  function tested() { TestBed.inject(Job).run(); }
  function created() { TestBed.createComponent(Job).componentInstance.run(); }
  function signalled() { const job = signal<Job | null>(null); computed(() => job())()?.run(); }
  function given() { input.required<Job>()().run(); }
  function queried() { viewChild(Job)()?.run(); }
  function read() { viewChild.required(Race, { read: Job })().run(); }
  function fetched() { toSignal(inject(HttpClient).get<Job>("/job"))().run(); }`,
  "injected byToken got tested created signalled given queried read fetched",
);

reaches(
  "a container gives an instance of the class that it is asked for",
  `import { ModuleRef, NestFactory } from "@nestjs/core";
  import { Test } from "@nestjs/testing";
  import { container } from "tsyringe";
  import { Container } from "inversify";
  import Registry from "typedi";
  async function resolved(modules: ModuleRef) { (await modules.resolve(Job)).run(); }
  async function started() { (await NestFactory.create(Race)).get(Job).run(); }
  async function tested() { (await Test.createTestingModule({}).overrideProvider(Race).useValue({}).compile()).get(Job).run(); }
  function syringe() { container.resolve(Job).run(); }
  function inverted() { new Container().get<Job>("job").run(); }
  function typed() { Registry.get(Job).run(); }
  function unrelated(cache: Map<unknown, unknown>) { cache.get(Race).run(); }`,
  "resolved started tested syringe inverted typed",
);

reaches(
  "an ORM's finders give its entities",
  `import { BaseEntity, DataSource, Repository } from "typeorm";
  import { Model } from "mongoose";
  import * as sequelize from "sequelize";
  class Jobs extends Repository<Job> { async first() { (await this.findOneBy({}))?.run(); } }
  class Task extends BaseEntity { job: Job }
  class Row extends sequelize.Model { job: Job }
  async function listed(source: DataSource) { for (const job of await source.getRepository(Job).find()) job.run(); }
  async function built(jobs: Repository<Job>) { (await jobs.createQueryBuilder().where("").getOne()).run(); }
  function managed(source: DataSource) { source.transaction(async (manager) => (await manager.findOne(Job)).run()); }
  async function active() { (await Task.findOneBy({})).job.run(); }
  async function scoped() { (await Row.scope("all").findByPk(1)).job.run(); }
  async function documents(jobs: Model<Job>) { (await jobs.find().sort("age").exec())[0].run(); }`,
  "Jobs.first listed built managed active scoped documents",
);

reaches(
  "helpers and wrapper types pass values on",
  `import _ from "lodash";
  import keyBy from "lodash/keyBy";
  import type { ParameterizedContext } from "koa";
  import type { SetOptional } from "type-fest";
  import { atom, useAtom } from "jotai";
  import { observable } from "mobx";
  import { proxy, useSnapshot } from "valtio";
  type Loose<T> = { [K in keyof T]?: T[K] };
  function sorted(jobs: Job[]) { _.sortBy(jobs, (job) => job.run()); }
  function keyed(jobs: Job[], id) { keyBy(jobs, "id")[id].run(); }
  function served(context: ParameterizedContext<{ job: Job }>) { context.state.job.run(); }
  function optional(job: SetOptional<Job, "run">) { job.run(); }
  function mapped(job: Loose<Job>) { job.run(); }
  function atomic(job: Job) { const [value] = useAtom(atom((get) => get(atom(job)))); value.run(); }
  function observed(job: Job) { observable({ job }).job.run(); }
  function proxied(job: Job) { useSnapshot(proxy({ job })).job.run(); }`,
  "sorted keyed served optional mapped atomic observed proxied",
);

check(
  "a signal store has the methods of its features",
  {
    "r/a.ts": `
      import { inject } from "@angular/core";
      import { signalStore, withMethods, withState } from "@ngrx/signals";
      const Books = signalStore({ providedIn: "root" }, withState({}), withMethods((store) => ({ load() {} })));
      function open() { inject(Books).load(); }`,
  },
  ["open > Books.load"],
);

reaches(
  "a cast, a subscript, a library's annotation or a static's receiver does not hide the project's method",
  `import type { Runner, Static } from "library";
  class Base { static first<M extends Base>(this: Static<M>): M {} }
  class Row extends Base { job: Job }
  function cast(job: Job) { (job as any).run(); }
  function shaped(job: Job) { (job as unknown as { run(): void }).run(); }
  function quoted(job: Job) { job["run"](); }
  function annotated(job: Job) { const holder: Runner = { job }; holder.job.run(); }
  function inherited() { Row.first().job.run(); }`,
  "cast shaped quoted annotated inherited",
  ["inherited > Base.first"],
);

reaches(
  "an async function that returns a promise gives what that holds",
  `declare function load(): Promise<Job>;
  async function forward() { return load(); }
  async function run() { (await forward()).run(); }`,
  "run",
  ["forward > load", "run > forward"],
);

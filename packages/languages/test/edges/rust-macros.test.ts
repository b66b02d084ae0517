import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

/** `Decoy` has the methods of `Job`, and the functions are named as the macros' own words are. */
const withJob = (source) => ({
  "r/src/lib.rs": `
    struct Job { id: u32 }
    impl Job { fn run(&self) {} fn name(&self) -> u32 { 1 } fn ready(&self) -> bool { true } }
    struct Decoy;
    impl Decoy { fn run(&self) {} fn name(&self) {} fn ready(&self) {} }
    struct Wrapped(Job);
    async fn next_job() -> Option<Job> { None }
    fn finish() {}
    fn count() -> usize { 1 }
    fn recv() {} fn default() {} fn user() {} fn div() {} fn class() {}
    ${source}`,
});

check(
  "select! binds what each future gives, and calls its futures, conditions and bodies",
  withJob(`
    async fn go(job: Decoy) {
      tokio::select! {
        biased;
        Some(job) = next_job(), if count() > 0 => job.run(),
        _ = sleep() => { finish(); }
        Wrapped(inner) = other() => { inner.name(); }
        else => {}
      }
    }
    fn channels(job: Job, jobs: Job) { select! { recv(jobs.name()) -> job => job.run(), default(count()) => finish() } }`),
  [
    ...["next_job", "count", "Job.run", "finish", "Job.name"].map((to) => `go > ${to}`),
    ...["Job.name", "count", "finish"].map((to) => `channels > ${to}`),
  ],
);

check(
  "values count in maps, logs and queries",
  withJob(`
    fn json(job: Job) { json!({ "id": job.name(), "all": [{ "n": count() }, null], user: true, "f": all.map(|j: Job| j.ready()) }); }
    fn map(job: Job) { hashmap! { job.name() => count(), "finish()" => 1 }; }
    fn traced(job: Job) { tracing::info!(target: "a", user = %job.name(), ready = ?job.ready(), http.size = count(), "done"); }
    fn queried(job: Job) { sqlx::query!(r#"SELECT finish("a")"#, job.name() as i32, count() as _).fetch(); }
    fn filled(job: Job) { vec![job.name(); count()]; }`),
  [
    ...["Job.name", "count", "Job.ready"].flatMap((to) => [`json > ${to}`, `traced > ${to}`]),
    ...["Job.name", "count"].flatMap((to) => [`map > ${to}`, `queried > ${to}`, `filled > ${to}`]),
  ],
);

check(
  "a pattern calls nothing, but its guard does",
  withJob(`
    fn plain(w: Wrapped) { matches!(w, Wrapped(_)); assert!(matches!(w, Wrapped(Job { id: 1 }))); }
    async fn guarded() { matches!(next_job().await, Some(job) if job.ready()); }
    fn asserted(w: Wrapped) { assert_matches!(w, Wrapped(job) => job.run()); }
    errors! { pub enum Fault: u8 { Wrapped(Job), Other = 1 } rpc fn finish(a: u8) -> Job; }`),
  ["guarded > next_job", "guarded > Job.ready", "asserted > Job.run"],
);

check(
  "markup calls its components, attributes, handlers and children",
  withJob(`
    fn Badge() {}
    fn yew(job: Job) { html! { <div class={count()}><Badge on={move |_| finish()} />{ job.name() }</div> } }
    fn leptos(job: Job) { view! { <div class="a" on:click=move |_| job.run() id=count()><Badge/>"finish()"</div> } }
    fn dioxus(jobs: Vec<Job>) {
      rsx! { div { class: "a", onclick: move |_| finish(), for job in jobs.iter() { Badge { n: job.name() } } if count() > 0 { "b" } } }
    }
    fn maud(jobs: Vec<Job>) { html! { div.class id=(count()) { @for job in &jobs { li { (job.name()) } } } } }`),
  [
    ...["count", "Badge", "finish", "Job.name"].flatMap((to) => [`yew > ${to}`, `dioxus > ${to}`]),
    ...["Job.run", "count", "Badge"].map((to) => `leptos > ${to}`),
    ...["count", "Job.name"].map((to) => `maud > ${to}`),
  ],
);

check(
  "a lazy static is a constant, and cfg_if! holds items",
  withJob(`
    fn load() -> Job { todo!() }
    lazy_static! { pub static ref FIRST: Job = load(); static ref ALL: Mutex<Vec<Job>> = { finish(); todo!() }; }
    cfg_if! { if #[cfg(unix)] { fn native() { count(); } } else { use other::more; } }
    fn go() { FIRST.run(); ALL.lock().unwrap()[0].name(); native(); }`),
  ["FIRST > load", "ALL > finish", "native > count", "go > Job.run", "go > Job.name", "go > native"],
);

test("a named value is no use of its name, and a receiver that a macro binds is unresolved", async () => {
  const { edges, unresolved } = await graphOf(
    withJob("fn go(job: Job) { info!(user = 1, job.id = 2); each!(item in all() => item.run()); }"),
  );
  expect(edges.filter(({ from }) => from.endsWith("#go")).map(({ to }) => to)).toEqual(["r/src/lib.rs#Job"]);
  expect(unresolved.map(({ name }) => name)).toEqual(["run"]);
});

const HOLDERS = {
  state: "(State(job): State<Arc<Job>>) { job.run(); }",
  json: "(Json(job): Json<Job>) { job.run(); }",
  nested: "(axum::Extension(Wrapped(job)): axum::Extension<Wrapped>) { job.run(); }",
  path: "(Path((_, job)): Path<(Decoy, Job)>) { job.run(); }",
  whole: "(state: State<Job>) { state.run(); }",
  first: "(body: Json<Job>) { body.0.run(); }",
  data: "(data: web::Data<Mutex<Job>>) { data.lock().await.run(); }",
  inner: "(body: web::Json<Job>) { body.into_inner().run(); }",
  locked: "(job: Arc<RwLock<Job>>) { let job = job.read().await; job.run(); }",
  joined: "(task: JoinHandle<Job>) { task.await.unwrap().run(); }",
  spawned: "(job: Job) { tokio::spawn(async move { job }).await?.run(); }",
  thread: "(job: Job) { std::thread::spawn(move || job).join().unwrap().run(); }",
  timed: "(job: Job) { tokio::time::timeout(limit, async { job }).await?.run(); }",
  received: "(mut jobs: mpsc::Receiver<Job>) { while let Some(job) = jobs.recv().await { job.run(); } }",
  channel: "() { let (_, mut jobs) = mpsc::channel::<Job>(1); jobs.recv().await.unwrap().run(); }",
  once: "() { ONCE.get_or_init(load).run(); }",
  lazy: "() { LAZY.lock().unwrap().run(); }",
};

check(
  "values pass through extractors, locks, tasks, channels and cells",
  withJob(`
    use axum::{extract::{Path, State}, Json};
    use actix_web::web;
    use std::sync::{Arc, LazyLock, OnceLock};
    use tokio::{sync::{mpsc, Mutex, RwLock}, task::JoinHandle};
    static ONCE: OnceLock<Job> = OnceLock::new();
    static LAZY: LazyLock<std::sync::Mutex<Job>> = LazyLock::new(load);
    fn other(state: machine::State<Job>) { state.run(); }
    ${Object.entries(HOLDERS)
      .map(([name, rest]) => `async fn ${name}${rest}`)
      .join("\n")}`),
  Object.keys(HOLDERS).map((name) => `${name} > Job.run`),
);

test("each use of a field has its line, and a write is told from a read", async () => {
  const source = `
    struct Job { id: u32 }
    fn go(mut job: Job) {
      job.id = 1; // write
      job.id += 1; // write
      (job.id, _) = (1, 2); // write
      [job.id, _] = [1, 2]; // write
      let made = Job { id: 1 }; // write
      let made = Job { id }; // write
      let Job { id } = job;
      let copy = job.id;
      info!(id = %job.id);
      json!({ "id": job.id });
      select! { _ = tick() => { job.id = 2; } } // write
    }`;
  const { edges } = await graphOf({ "r/src/lib.rs": source });
  const { lines, writes } = edges.find(({ from, to }) => from.endsWith("#go") && to.endsWith("#Job.id"));
  const numbered = source.split("\n").map((line, number) => ({ line, number }));
  expect(lines).toEqual(numbered.slice(3, -1).map(({ number }) => number));
  expect(writes).toEqual(numbered.flatMap(({ line, number }) => (line.endsWith("// write") ? number : [])));
});

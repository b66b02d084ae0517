import { checkLinks } from "@vital/testing/check-edges";

/** A file for each controller, from `admin/rooms: show lock`. */
const controllers = (...lines) =>
  Object.fromEntries(
    lines.map((line) => {
      const [path, actions] = line.split(": ");
      const name = path.replace(/(?:^|_|(\/))(\w)/g, (_, slash, letter) => (slash ? "::" : "") + letter.toUpperCase());
      const methods = actions.split(" ").map((action) => `def ${action}; end`);
      return [`r/app/controllers/${path}_controller.rb`, `class ${name}Controller\n${methods.join("\n")}\nend`];
    }),
  );

const routes = (body) => ({ "r/config/routes.rb": `Rails.application.routes.draw do\n${body}\nend` });

checkLinks(
  "resources nest, and take their options",
  {
    ...routes(`
      resources :posts, param: :slug, except: %i[new edit destroy] do
        resources :comments, only: [:index, :show], shallow: true
        resource :summary, only: :show, module: :posts
        member { post :lock }
        get :search, on: :collection
        get "preview"
        collection { delete :destroy }
      end
      resources :pictures, path: "images", controller: "posts", only: :index`),
    ...controllers(
      "posts: index create show update lock search preview destroy",
      "comments: index",
      "posts/summaries: show",
    ),
  },
  [],
  [
    "GET /posts > PostsController.index",
    "POST /posts > PostsController.create",
    "GET /posts/{slug} > PostsController.show",
    "PATCH /posts/{slug} > PostsController.update",
    "PUT /posts/{slug} > PostsController.update",
    "GET /posts/{post_slug}/comments > CommentsController.index",
    "GET /comments/{id} > CommentsController",
    "GET /posts/{post_slug}/summary > SummariesController.show",
    "POST /posts/{slug}/lock > PostsController.lock",
    "GET /posts/search > PostsController.search",
    "GET /posts/{post_slug}/preview > PostsController.preview",
    "DELETE /posts > PostsController.destroy",
    "GET /images > PostsController.index",
  ],
);

checkLinks(
  "scopes add to paths and to controllers' modules",
  {
    ...routes(`
      root "pages#home"
      scope "(:locale)" do
        %w[about terms].each { |page| get page, to: "pages##{page}" }
      end
      namespace :api, defaults: { format: :json } do
        scope "v1", module: :v1 do
          constraints(Signed) { match "ping" => "status#ping", via: %i[get post] }
          get "status/deep"
          controller(:status) { put "flags/*name", action: :flag }
        end
        draw :admin
      end
      namespace(:unseen, path: nil) { get "/~:user", to: "/pages#home" }
      get "/old", to: redirect("/new")
      devise_for :users, controllers: { sessions: "logins" }, path_names: { sign_in: "login" }`),
    "r/config/routes/admin.rb": `delete "cache", to: "/pages#clear"`,
    ...controllers("pages: home about terms clear", "logins: new create destroy"),
    "r/app/controllers/status.rb": `
      class Base; def ping; end; end
      module API; module V1; class StatusController < Base; def deep; end; def flag; end; end; end; end`,
  },
  [],
  [
    "GET / > PagesController.home",
    "GET /{locale}/about > PagesController.about",
    "GET /{locale}/terms > PagesController.terms",
    "GET /api/v1/ping > Base.ping",
    "POST /api/v1/ping > Base.ping",
    "GET /api/v1/status/deep > StatusController.deep",
    "PUT /api/v1/flags/{*name} > StatusController.flag",
    "DELETE /api/cache > PagesController.clear",
    "GET /~{user} > PagesController.home",
    "GET /old > <module>",
    "GET /users/login > LoginsController.new",
    "POST /users/login > LoginsController.create",
    "DELETE /users/sign_out > LoginsController.destroy",
  ],
);

checkLinks(
  "a concern's routes are those of each resource that uses it, and an engine's go where it is mounted",
  {
    ...routes(`
      concern(:archivable) { post :archive, on: :member }
      concern(:unused) { get "never", to: "posts#never" }
      resources :posts, only: [], concerns: :archivable
      namespace :admin do
        resources(:users, only: []) { concerns :archivable }
      end
      mount Blog::Engine => "/blog"`),
    "r/blog/lib/blog/engine.rb": "module Blog; class Engine < Rails::Engine; end; end",
    "r/blog/config/routes.rb": "Blog::Engine.routes.draw { resources :posts, only: :index }",
    ...controllers("posts: archive index", "admin/users: archive", "blog/posts: show"),
  },
  [],
  [
    "POST /posts/{id}/archive > PostsController.archive",
    "POST /admin/users/{id}/archive > UsersController.archive",
    "GET /blog/posts > PostsController",
  ],
);

checkLinks(
  "tests ask by path, by a route's name, or by an action",
  {
    ...routes(`
      namespace :admin do
        resources :categories, only: %i[index show edit] do
          post :lock, on: :member
          resources :notes, only: :create
        end
      end
      get "/sign-in", to: "sessions#new", as: :login`),
    ...controllers("admin/categories: index show edit lock", "admin/notes: create", "sessions: new"),
    "r/spec/requests/categories_spec.rb": `
      describe "all" do
        let(:address) { admin_category_url(category) }
        def own_path = "/admin/categories"
        it("lists") { get own_path, params: { page: 2 } }
        it("shows") { get address }
        it("edits") { visit edit_admin_category_path(1) }
        it("locks") { post "/admin/categories/#{category.id}/lock.json" }
        it("notes") { post admin_category_notes_path(category) }
        it("enters") { get "#{login_path}?next=1" }
        path("/admin/categories/{id}/lock") { post("Locks one") { response("200", "locked") { run_test! } } }
        it("stubs") do
          stub_request(:get, "http://localhost/admin/categories")
          expect(get: "/admin/categories").to be_routable
          post.delete(:title)
        end
      end`,
    "r/spec/controllers/sessions_spec.rb": `describe(SessionsController) { it("opens") { get :new } }`,
  },
  [
    "all > POST /admin/categories/{id}/lock > CategoriesController.lock",
    "all.lists > GET /admin/categories > CategoriesController.index",
    "all.shows > GET /admin/categories/{id} > CategoriesController.show",
    "all.edits > GET /admin/categories/{id}/edit > CategoriesController.edit",
    "all.locks > POST /admin/categories/{id}/lock > CategoriesController.lock",
    "all.notes > POST /admin/categories/{category_id}/notes > NotesController.create",
    "all.enters > GET /sign-in > SessionsController.new",
    "SessionsController.opens > GET /sign-in > SessionsController.new",
  ],
);

checkLinks(
  "an API has no forms unless it writes them",
  {
    ...routes("namespace(:api) { resource :profile, except: %i[create update destroy] }"),
    ...controllers("api/profiles: show edit"),
  },
  [],
  ["GET /api/profile > ProfilesController.show", "GET /api/profile/edit > ProfilesController.edit"],
);

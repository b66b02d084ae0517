import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const one = (source) => ({ "r/a.rb": source });
const short = (id) => id.slice(id.indexOf("#") + 1);
const unresolvedIn = async (files) =>
  (await graphOf(files)).unresolved.map(({ from, name }) => `${short(from)} ${name}`);

const DECOY = "class Decoy\n      def ship; end\n      def self.late; end\n    end";

check(
  "finders, relations and scopes, with no ApplicationRecord in the index",
  one(`
    ${DECOY}
    class Order < ApplicationRecord
      scope :late, -> { unpaid.where(late: true) }
      scope :unpaid, lambda { where(paid: false) }
      def self.oldest = order(:id).first
      def ship; end
    end
    class Rush < Order
      def ship; end
    end
    class Desk
      def found = Order.find(1).ship
      def dynamic = Order.find_by_code!("a").ship
      def chained = Order.where(a: 1).includes(:b).late.oldest.ship
      def looped = Order.late.find_each { |order| order.ship }
      def mapped = Order.all.map(&:reload).each { _1.ship }
      def inherited = Rush.oldest.ship
      def column = Order.first.late
    end`),
  [
    "Order.late > Order.unpaid",
    ...["found", "dynamic", "chained", "looped", "mapped"].map((from) => `Desk.${from} > Order.ship`),
    "Desk.chained > Order.late",
    "Desk.chained > Order.oldest",
    "Desk.looped > Order.late",
    "Desk.inherited > Order.oldest",
    "Desk.inherited > Rush.ship",
  ],
);

check(
  "associations: inflections, acronyms, namespaces, `class_name`, `through` and `build_`",
  one(`
    class Base < ActiveRecord::Base; end
    class Person < Base
      def greet; end
    end
    class Category < Base
      def greet; end
    end
    class APIKey < Base
      scope :live, -> { all }
      def greet; end
    end
    module Shop
      class Category < Base
        belongs_to :curator, class_name: "Person"
        def greet; end
      end
      class Store < Base
        has_many :people
        has_many :categories
        has_many :api_keys, -> { live }
        has_many :curators, through: :categories
        has_one :main, class_name: "::Category"
        belongs_to :person, polymorphic: true
        with_options class_name: "Person" do
          belongs_to :owner
        end
        def a = people.first.greet
        def b = categories.build.greet
        def c = api_keys.live.last.greet
        def d = curators.each(&:greet)
        def e = build_main.greet
        def f = person.greet
        def g = owner&.greet
      end
    end`),
  [
    "Store.api_keys > APIKey.live",
    ...["a > Store.people", "a > Person.greet", "b > Store.categories", "b > Category.greet~2"].map(
      (s) => `Store.${s}`,
    ),
    ...["c > Store.api_keys", "c > APIKey.live", "c > APIKey.greet", "d > Store.curators"].map((s) => `Store.${s}`),
    ...["d > Person.greet", "e > Category.greet", "f > Store.person"].map((s) => `Store.${s}`),
    ...["g > Store.owner", "g > Person.greet"].map((s) => `Store.${s}`),
  ],
  ["Store.e references Store.main", "Store.people references Person"],
);

check(
  "a method that a class writes keeps its id beside a macro of its name",
  one(`
    class Post < ApplicationRecord
      scope :latest, -> { all }
      has_one :cover
      def latest; end
      def cover; end
      def show() latest; cover; Post.latest end
    end`),
  ["Post.show > Post.latest", "Post.show > Post.cover", "Post.show > Post.latest~2"],
);

check(
  "a concern gives its includers macros and class methods, and calls their methods",
  one(`
    module Other
      module Tagged; end
      class Decoy
        include Tagged
        def title; end
      end
    end
    class Tag < ApplicationRecord
      def touch!; end
    end
    module Tagged
      extend ActiveSupport::Concern
      included do
        has_many :tags
        scope :tagged, -> { visible }
        before_save :retag
      end
      class_methods do
        def untagged = visible
      end
      def retag = title
    end
    module Dated
      module ClassMethods
        def recent = visible
      end
    end
    class Post < ApplicationRecord
      include Tagged
      include Dated
      def self.visible = all
      def title = tags.each(&:touch!)
    end
    def list = [Post.tagged.first.title, Post.all.untagged, Post.all.recent]`),
  [
    "Tagged~2 > Tagged.retag",
    "Tagged.retag > Post.title",
    ...["Tagged.tagged", "Tagged.untagged", "Dated.ClassMethods.recent"].flatMap((id) => [
      `${id} > Post.visible`,
      `list > ${id}`,
    ]),
    "Post.title > Tagged.tags",
    "Post.title > Tag.touch!",
    "list > Post.title",
  ],
);

test("a call that may be the project's is unresolved, whatever the base", async () => {
  const files = one(`
    module Lone
      def run = title
    end
    class Page < Library::Base
      def show() render; step; File.read("a"); [1].compact end
    end
    class Post < ApplicationRecord
      belongs_to :ghost
      def a = ghost.haunt
    end
    def go() Page.open; Page.new.close; Post.all.sift; current_user.ban end`);
  expect((await unresolvedIn(files)).sort()).toEqual([
    "Lone.run title",
    "Page.show step",
    "Post.a haunt",
    ...["ban", "close", "current_user", "open", "sift"].map((name) => `go ${name}`),
  ]);
});

check(
  "callbacks and filters call the methods that they name, and a filter's variables keep their types",
  one(`
    ${DECOY}
    class User < ApplicationRecord
      devise :database_authenticatable
      validates :email, address: true, presence: { if: :person? }
      after_commit :ship, unless: [:person?]
      def person?; end
      def ship; end
    end
    class AddressValidator < ActiveModel::EachValidator
      def validate_each(*); end
    end
    class BaseController < ActionController::Base
      rescue_from Oops, with: :oops
      def load_user() @user = User.find(params[:id]) end
      def oops; end
    end
    class UsersController < BaseController
      before_action :load_user, only: :show
      skip_before_action :oops
      def show = @user.ship
      def own = current_user.ship
    end`),
  [
    "User > AddressValidator.validate_each",
    "User > User.person?",
    "User > User.ship",
    "BaseController > BaseController.oops",
    "UsersController > BaseController.load_user",
    "UsersController.show > User.ship",
    "UsersController.own > User.ship",
  ],
  ["UsersController references BaseController.oops"],
);

check(
  "a delegate is a method, and a call of it leads to its target too",
  one(`
    ${DECOY}
    class Order < ApplicationRecord
      def ship; end
    end
    class Line < ApplicationRecord
      belongs_to :order
      delegate :ship, to: :order, prefix: true
      def go = order_ship
    end
    class Queue
      extend Forwardable
      def_delegator :@order, :ship, :flush
      def initialize() @order = Order.new end
    end`),
  [
    "Line.order_ship > Line.order",
    "Line.order_ship > Order.ship",
    "Line.go > Line.order_ship",
    "Line.go > Order.ship",
    "Queue.flush > Order.ship",
    "Queue.initialize > Order",
  ],
);

check(
  "jobs, mailers, `send`, `try`, `define_method` and a keyword without its value",
  one(`
    class SyncJob < ApplicationJob
      def perform; end
    end
    class Worker
      include Sidekiq::Job
      def perform; end
    end
    class UserMailer < ApplicationMailer
      def welcome; end
    end
    class Plain
      def welcome; end
      define_method(:made) { welcome }
      def a = SyncJob.set(wait: 1).perform_later
      def b = Worker.perform_async
      def c = UserMailer.welcome.deliver_later
      def d = UserMailer.with(a: 1).welcome
      def e = Plain.welcome
      def f = send(:welcome)
      def g = self.try(:made)
      def h = { welcome: }
    end`),
  [
    ...["a > SyncJob.perform", "b > Worker.perform", "c > UserMailer.welcome", "d > UserMailer.welcome"],
    ...["made > Plain.welcome", "f > Plain.welcome", "g > Plain.made", "h > Plain.welcome"],
  ].map((call) => `Plain.${call}`),
);

test("a field's uses have their lines, and its writes are told apart", async () => {
  const { edges } = await graphOf(
    one(`
    class Post < ApplicationRecord
      attr_accessor :note
      belongs_to :author
      enum :state, %i[draft live]
      def slug=(text); end
      def edit
        @note = 1
        puts @note
        self.note += 1
        a, @note = 1, 2
      end
    end
    def make
      post = Post.new(note: 1)
      post.update!(
        author: nil,
        slug: "a")
      post.note = 2
      post.draft?
      Post.where(note: 1).live
    end`),
  );
  const uses = edges
    .filter(({ lines }) => lines)
    .map(({ from, kind, to, lines, writes = [] }) => `${short(from)} ${kind} ${short(to)} ${lines} / ${writes}`);
  expect(uses.sort()).toEqual([
    "Post.edit calls Post.note 9 / ",
    "Post.edit references Post.note 7,8,9,10 / 7,9,10",
    "make calls Post 14 / ",
    "make calls Post.slug= 17 / ",
    "make references Post.author 16 / 16",
    "make references Post.note 14,18 / 14,18",
    "make references Post.state 19,20 / ",
  ]);
});

test("a long chain gives facts of a size in proportion", async () => {
  const chain = ".where(a: 1).map(&:itself)".repeat(40);
  const { edges } = await graphOf(one(`class A < ApplicationRecord\n  def self.b = A.all${chain}\n  def c = A.b\nend`));
  expect(edges.filter(({ kind }) => kind === "calls").map(({ to }) => short(to))).toEqual(["A.b"]);
});

check(
  "YARD's tags and Sorbet's signatures give types",
  one(`
    ${DECOY}
    class Order
      def ship; end
    end
    class Desk
      # @param [Order, nil] order the one to send
      def a(order, other) order.ship; other.late end
      # @param all [Array<Order>]
      def b(all:) all.each(&:ship) end
      # @param [Hash{Order => String}] all
      def c(all) all.ship end
      sig { params(order: T.nilable(Order)).returns(T::Array[Order]) }
      private def d(order) order.ship end
      def e = d(nil).first.ship
    end`),
  ["Desk.a > Order.ship", "Desk.b > Order.ship", "Desk.d > Order.ship", "Desk.e > Desk.d", "Desk.e > Order.ship"],
);

check(
  "a route calls its action",
  {
    "r/config/routes.rb": `
      Rails.application.routes.draw do
        root "rooms#index"
        namespace :admin do
          resources :rooms, only: %i[show] do
            member { post :lock }
          end
          resource :policy, except: :destroy
          get "all" => "/rooms#all"
        end
      end
      class RoomsController
        def index; end
        def show; end
        def all; end
      end
      module Admin
        class RoomsController
          def index; end
          def show; end
          def lock; end
        end
        class PoliciesController
          def edit; end
          def destroy; end
        end
      end`,
  },
  ["index", "all", "show~2", "lock"]
    .map((action) => `<module> > RoomsController.${action}`)
    .concat("<module> > PoliciesController.edit"),
);

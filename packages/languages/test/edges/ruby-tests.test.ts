import { parseId } from "@vital/model";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const MODELS = `
  class User < ApplicationRecord
    def ban; end
    def admin?; end
    def self.top; end
  end
  class Team < ApplicationRecord
    def ban; end
  end
  class UsersController < ApplicationController
    def show; end
  end`;

async function graphWith(files) {
  const { objects, edges } = await graphOf({ "r/app/models.rb": MODELS, ...files });
  const calls = edges.filter(({ kind }) => kind === "calls");
  return { objects, calls: calls.map(({ from, to }) => `${parseId(from).key} > ${parseId(to).key}`).sort() };
}

test("a block with a title is a test, whose id can be read back", async () => {
  const { objects } = await graphWith({
    "r/spec/user_spec.rb": `
      RSpec.describe User, type: :model do
        def helper; end
        describe "#save" do
          it "keeps   issue#1 " \\
             "closed" do end
          it { is_expected.to be_valid }
        end
        describe(".find") { specify("${"x".repeat(79)} y") {} }
        shared_examples "a thing" do
          it "works" do end
          it "works" do end
        end
      end
      describe("#top") {}`,
    "r/test/user_test.rb": `
      class UserTest < ActiveSupport::TestCase
        test "saves" do end
        context "new" do
          should "be empty" do end
        end
      end`,
    "r/lib/dsl.rb": 'describe "an option" do end',
  });
  const tests = objects.filter(({ kind }) => kind === "test");
  expect(tests.map(({ name }) => name)).toEqual([
    "User",
    "User.#save",
    "User.#save.keeps issue#1 closed",
    "User..find",
    `User..find.${"x".repeat(79)}`,
    "User.a thing",
    "User.a thing.works",
    "User.a thing.works",
    "#top",
    "UserTest.saves",
    "UserTest.new",
    "UserTest.new.be empty",
  ]);
  expect(new Set(tests.map(({ id }) => id)).size).toBe(tests.length);
  for (const { id, path } of tests) expect(parseId(id).path).toBe(path);
  expect(objects.map(({ id }) => id)).toContain("r/spec/user_spec.rb#helper");
});

test("`let`, `subject`, `described_class`, factories and fixtures give types", async () => {
  const { calls } = await graphWith({
    "r/spec/factories.rb": `
      FactoryBot.define do
        factory :user do
          factory :admin
        end
        factory :crew, class: "Team"
      end`,
    "r/spec/support/login.rb": `
      module Login
        def sign_in; end
      end
      module ApiLogin
        def sign_in; end
      end
      RSpec.configure do |config|
        config.include Login, type: :model
        config.include ApiLogin, type: :request
      end`,
    "r/spec/models/user_spec.rb": `
      describe User do
        let(:actor) { create(:admin) }
        before { sign_in }
        it("a") { actor.ban }
        it("b") { subject.ban; described_class.top }
        it("c") { expect(actor).to be_admin }
        it("d") { create_list(:crew, 2).first.ban }
        it("e") { teams(:red).ban }
        context "inner" do
          let(:actor) { FactoryBot.build(:crew) }
          subject(:named) { actor }
          it("f") { named.ban }
        end
      end
      describe(UsersController) { it("g") { get :show } }`,
  });
  expect(calls).toEqual([
    "User > Login.sign_in",
    "User.a > User.ban",
    "User.b > User.ban",
    "User.b > User.top",
    "User.c > User.admin?",
    "User.d > Team.ban",
    "User.e > Team.ban",
    "User.inner.f > Team.ban",
    "UsersController.g > UsersController.show",
  ]);
});

test("an instance variable is what the test's own groups set up", async () => {
  const { calls } = await graphWith({
    "r/test/ban_test.rb": `
      class BanTest < ActiveSupport::TestCase
        setup { @owner = create(:user) }
        context "a" do
          setup { @it = create(:user) }
          should("x") { @it.ban }
        end
        context "b" do
          setup { @it = create(:team) }
          should("y") { @it.ban; assert_predicate @owner, :admin? }
        end
      end`,
  });
  expect(calls).toEqual(["BanTest.a.x > User.ban", "BanTest.b.y > Team.ban", "BanTest.b.y > User.admin?"]);
});

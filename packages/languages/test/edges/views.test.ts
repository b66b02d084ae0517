import { redacted } from "@vital/languages/profiles";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const short = (id) => id.slice(id.indexOf("#") + 1);

async function callsOf(view, files) {
  const { edges, unresolved } = await graphOf(files);
  const isOwn = ({ from }) => from.includes(view);
  return [
    ...edges.filter((edge) => isOwn(edge) && edge.kind === "calls").map(({ to, lines }) => `${short(to)} ${lines}`),
    ...unresolved.filter(isOwn).map(({ name, lines }) => `${name}? ${lines}`),
  ].sort();
}

const RAILS = {
  "r/app/models/user.rb": "class User < ApplicationRecord\n  def handle; end\nend",
  "r/app/helpers/text_helper.rb": "module TextHelper\n  def shout; end\n  def row; end\n  def size; end\nend",
  "r/app/controllers/all.rb": `
    class Admin::UsersController < ApplicationController
      helper_method :filter
      def index() @users = User.all end
      def filter; end
      def hidden; end
    end
    class TeamsController < ApplicationController
      helper_method :filter
      def filter; end
    end`,
};

test("a Rails view calls helpers, and methods of what its controller sets", async () => {
  const view = `
    <h1 title="it's <%= shout # loudly %>">😀 <%= filter -%></h1>
    <%# shout %> <%% shout %>
    <% @users.each do |user| %>
      <%== user.handle %> shout
    <% end %><%= hidden %>`;
  expect(await callsOf("index.html", { ...RAILS, "r/app/views/admin/users/index.html.erb": view })).toEqual([
    "TextHelper.shout 1",
    "User.handle 4",
    "UsersController.filter 1",
    "hidden? 5",
  ]);
});

test("a partial's variables hide helpers", async () => {
  const view = "<%# locals: (size: 1) %>\n<%= row.handle %><%= size %><%= shout %>";
  expect(await callsOf("_row", { ...RAILS, "r/app/views/shared/_row.html.erb": view })).toEqual([
    "TextHelper.shout 2",
    "handle? 2",
  ]);
});

test("a component's view calls the component's methods", async () => {
  const files = {
    ...RAILS,
    "r/app/components/card_component.rb": "class CardComponent\n  def shout; end\nend",
    "r/app/components/card_component.html.erb": "<%= shout %>\n<%= helpers.row %>",
  };
  expect(await callsOf(".html", files)).toEqual(["CardComponent.shout 1", "TextHelper.row 2", "helpers? 2"]);
});

test("a view loses the secrets of its code and of its page", () => {
  const view = `<p>It's</p><% login(password: "hush") # so %>\n<script>const secret = "hush";</script><%= token = other %>`;
  expect(redacted(view, "a.html.erb")).toBe(view.replaceAll("hush", "‹redacted›"));
});

test("a Blade view calls what its echoes, directives and attributes name", async () => {
  const view = `{{ shout() }} it's shout() {{-- shout() --}} @{{ shout() }} a@b.c(shout())
    <style>@media (min-width: 1px) {}</style>
    @forelse (App\\Post::all() as $post)
      <x-card :title="$post->title()" :open="isOpen()" /> {!! $other->title() !!}
    @empty @include("a)", ["b" => shout()]) @endforelse
    @php shout(); // so @endphp @if(shout())`;
  const files = {
    "r/a.php": "<?php function shout() {} function isOpen() {}",
    "r/b.php":
      "<?php namespace App; class Post extends \\Illuminate\\Database\\Eloquent\\Model { function title() {} }",
    "r/page.blade.php": view,
  };
  expect(await callsOf("blade", files)).toEqual(["Post.title 4", "shout 1,5,6", "title? 4"]);
});

test("a partial's variables have the types of what it is rendered with", async () => {
  const files = {
    ...RAILS,
    "r/app/views/admin/users/index.html.erb": `
      <%= render "card", size: @users.first %>
      <%= render partial: "admin/users/card", collection: @users %>`,
    "r/app/views/admin/users/_card.html.erb": "<%= size.handle %>\n<%= card.handle %>",
  };
  expect(await callsOf("_card", files)).toEqual(["User.handle 1,2", "size? 1"]);
});

test("a directive that is not closed costs only itself", async () => {
  const files = { "r/a.php": "<?php function shout() {}", "r/a.blade.php": "@if($a\n<p>{{ shout() }}</p>" };
  expect(await callsOf("blade", files)).toEqual(["shout 2"]);
});

import { redacted } from "@vital/languages/profiles";
import { checkLinks } from "@vital/testing/check-edges";
import { expect, test } from "vitest";

test("a route's action is no secret, though its path is named like one", () => {
  const rails = 'post "/login/set_password" => "login#set_password"\nget "password" => "passwords#new"';
  const laravel = "<?php Route::put('password', 'PasswordController@update');";
  expect(redacted(rails, "config/routes.rb")).toBe(rails);
  expect(redacted(laravel, "routes/web.php")).toBe(laravel);
  expect(redacted('{ "password" => "open#sesame" }', "a.rb")).not.toContain("sesame");
  expect(redacted('{ "db/password" => "Open#Sesame1" }', "a.rb")).not.toContain("Sesame");
});

checkLinks(
  "a form's _method is its method, and an empty path has the name of its scope",
  {
    "app/config/routes.rb": `
      Rails.application.routes.draw do
        resources :notes, only: [:update, :destroy]
        scope "/login", as: :login do
          post "" => "notes#enter"
        end
      end`,
    "app/app/controllers/notes_controller.rb": `
      class NotesController < ApplicationController
        def update; end
        def destroy; end
        def enter; end
      end`,
    "app/test/integration/login_test.rb": `
      class LoginTest < ActionDispatch::IntegrationTest
        def test_login
          post login_path
        end
      end`,
    "app/app/javascript/notes.js": `
      import { useForm } from "@inertiajs/vue3";
      export const remove = (id) => $.post(\`/notes/\${id}\`, { _method: "DELETE" });
      export function save(id) {
        const form = useForm({ _method: "put", photo: null });
        form.post(\`/notes/\${id}\`);
      }`,
  },
  [
    "remove > DELETE /notes/{id} > NotesController.destroy",
    "save > PUT /notes/{id} > NotesController.update",
    "LoginTest.test_login > POST /login > NotesController.enter",
  ],
);

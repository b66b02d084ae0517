import { edgesOf, indexed } from "@vital/testing/workspace";
import { expect, test } from "vitest";

/** Files that use what they never name, and then edits of the files that tell them of it. */
const FILES = {
  "r/app/models/tagged.rb": "module Tagged\n  def retag = title\nend\n",
  "r/app/models/post.rb": "class Post < ApplicationRecord\n  def title; end\nend\n",
  "r/app/views/posts/_card.html.erb": "<%= shout %><%= item.title %>\n",
  "r/app/views/posts/show.html.erb": "<p></p>\n",
  "r/app/helpers/text_helper.rb": "module TextHelper\nend\n",
  "r/mail.php": "<?php class Mailer { function send() {} }\nfunction notify() { app('mail')->send(); }\n",
  "r/provider.php": "<?php\n",
};

const EDITS = {
  "r/app/models/post.rb": "class Post < ApplicationRecord\n  include Tagged\n  def title; end\nend\n",
  "r/app/views/posts/show.html.erb": '<%= render "card", item: Post.first %>\n',
  "r/app/helpers/text_helper.rb": "module TextHelper\n  def shout; end\nend\n",
  "r/provider.php": "<?php $app->bind('mail', Mailer::class);\n",
};

test("an update equals a rebuild when a mixin, a partial or a binding gains or loses a user", async () => {
  const { vital, write, index } = await indexed(FILES);
  const before = await edgesOf(vital);
  for (const [path, text] of Object.entries(EDITS)) write(path, text);
  await index();
  const after = await edgesOf(vital);
  expect(after.filter((edge) => edge.includes(" calls ") && !before.includes(edge))).toHaveLength(4);
  expect(after).toEqual(await edgesOf((await indexed({ ...FILES, ...EDITS })).vital));
  for (const path of Object.keys(EDITS)) write(path, FILES[path]);
  await index();
  expect(await edgesOf(vital)).toEqual(before);
});

import { check } from "@vital/testing/check-edges";
import { graphOf } from "@vital/testing/memory-graph";
import { expect, test } from "vitest";

const CORE = 'import { Component, Directive, Pipe, signal } from "@angular/core";';

const SHOP = {
  "a/shop.ts": `${CORE}
    export class Item { price() {} }
    export class Decoy { price() {} }
    @Pipe({ name: "best" }) export class BestPipe { transform(): Item {} }`,
};

test.each([
  "@for (item of items; track item.id; let i = $index, j = $odd) { {{ item.price() }} } @empty {}",
  '<b *ngFor="let item of items | slice: 0 : 2; index as i; trackBy: byId" [a]="item.price()"></b>',
  "@if (one(); as item) { {{ item.price() }} } @else if (a) {} @else {}",
  '<b *ngIf="one$ | async as item else other">{{ item.price() }}</b>',
  '<b *ngIf="one(); let item">{{ item.price() }}</b>',
  "{{ `a: \x24{(1 | best: 0 : 5).price()}` }}",
  "@let item = items[0]; {{ item!.price() }}",
  '<b title="a {{ (a | best: (b ? 1 : 2) : { c: 1 })?.price() }}"></b>',
  "@switch (this.one().price()) { @case (1) {} @default {} }",
  "@defer (on viewport; when one().price()) {} @placeholder (minimum 1s) {}",
  "{count, plural, =0 {none} other {{{ one().price() }}}}",
])("a value has its type in %s", async (template) => {
  const { edges } = await graphOf({
    ...SHOP,
    "a/card.component.ts": `${CORE} import { Observable } from "rxjs"; import { Item } from "./shop";
      @Component({ templateUrl: "card.component.html" })
      export class Card { items: Item[]; one = signal<Item>(null); one$: Observable<Item>; }`,
    "a/card.component.html": template,
  });
  const called = edges.filter(({ kind, to }) => kind === "calls" && to.endsWith(".price")).map(({ to }) => to);
  expect(called).toEqual(["a/shop.ts#Item.price"]);
});

test("an inline template's calls, reads and writes have their lines", async () => {
  const { edges } = await graphOf({
    "a/card.ts": `${CORE}
      @Component({
        host: { "(click)": "save()" },
        template: \`
          <input [(ngModel)]="name" (blur)="save($event); open = false"
            [class.open]="open">
          <ng-template let-name>{{ name }}</ng-template>\`,
      })
      export class Card { name = ""; open = true; save() {} }`.replace(/^ {6}/gm, ""),
  });
  const uses = edges
    .filter(({ lines }) => lines)
    .map(
      ({ to, lines, writes = [] }) =>
        `${to.split("#")[1]} ${lines.map((line) => (writes.includes(line) ? `=${line}` : line))}`,
    );
  expect(uses.sort()).toEqual(["Card.name =5", "Card.open =5,6", "Card.save 3,5"]);
});

check(
  "tags, attributes and pipes call their classes, and the nearer application's",
  {
    ...SHOP,
    "a/web/parts.ts": `${CORE}
      @Component({ selector: "app-row" }) export class Row { item; reset() {} }
      @Directive({ selector: "[appTip], app-tip" }) export class Tip {}
      @Directive({ selector: "[appUnless]" }) export class Unless {}
      @Component({ selector: "button[appBig]" }) export class Big {}`,
    "a/admin/parts.ts": `${CORE} @Component({ selector: "app-row" }) export class Row {}`,
    "a/web/page/page.spec.ts": `${CORE} @Component({ selector: "app-row" }) class Stub {}`,
    "a/web/page/page.component.ts": `${CORE} @Component({ templateUrl: "./page.component.html" }) class Page {}`,
    "a/web/page/page.component.html": `
      <a appBig (click)="row.reset()" [appTip]="1 | best"></a>
      <app-row #row [item]="1" /><mat-icon *appUnless="true" />`,
  },
  [
    "a/web/page/page.component.ts#Page > a/web/page/page.component.html#PageTemplate",
    ...[
      "web/parts.ts#Row",
      "web/parts.ts#Row.reset",
      "web/parts.ts#Tip",
      "web/parts.ts#Unless",
      "shop.ts#BestPipe",
      "shop.ts#BestPipe.transform",
    ].map((callee) => `a/web/page/page.component.html#PageTemplate > a/${callee}`),
  ],
  ["a/web/page/page.component.html#PageTemplate references a/web/parts.ts#Row.item"],
);

test("a template that no class names has unresolved calls, and no edge", async () => {
  const { edges, unresolved } = await graphOf({
    "a/card.component.ts": "export class Card { save() {} }",
    "a/card.component.html": '<mat-icon (click)="save()">{{ 1 | date }}</mat-icon>',
  });
  expect(edges.filter(({ kind }) => kind === "calls")).toEqual([]);
  expect(unresolved.map(({ name }) => name)).toEqual(["save"]);
});

test.each(["delete", "export", "import", "continue", "new"])("a template may call a method named %s", async (name) => {
  const { edges } = await graphOf({
    "a/card.ts": `${CORE}
      @Component({ template: '<b (click)="${name}()"></b>' })
      export class Card { ${name}() {} other() {} }`,
  });
  expect(edges.filter(({ kind }) => kind === "calls").map(({ to }) => to)).toEqual([`a/card.ts#Card.${name}`]);
});

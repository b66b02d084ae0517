import { indexed, indexedOnce, reopened, storeOf } from "@vital/testing/workspace";
import { formerTermsOf } from "@vital/text";
import { expect, test } from "vitest";

const FILES = {
  "r/stock.py": 'def next_code():\n    """Génère la référence du dépôt."""\n',
  "r/orders.py": 'def sweep():\n    """Удаляет просроченные заказы."""\n',
  "r/parcel.go": "package parcel\n\n// 배송비를 무게에 따라 계산합니다\nfunc Fee() {}\n",
  "r/envio.ts":
    "export function validarDirección() {}\nexport function validarDireccionPostal() { validarDirección(); }\n",
  "r/plain.ts": "// Calcule le resume.\nexport function digest() {}\n",
  "r/guide.md": `# Installation\n\nRien.\n\n# ${"Déploiement\n\nLes requêtes échouent.".normalize("NFD")}\n`,
};
const { vital } = indexedOnce(FILES);
const firstHit = async (query, from = vital) => (await from.search({ query })).hits[0]?.object.name.normalize();

test.each([
  ["reference depot", "next_code"],
  ["dépôt".normalize("NFD"), "next_code"],
  ["résumé", "digest"],
  ["просроченный заказ", "sweep"],
  ["удаление заказов", "sweep"],
  ["배송비 계산", "Fee"],
  ["배송비는 어디에서 계산하나요", "Fee"],
  ["validarDireccion", "validarDirección"],
  ["requetes", "déploiement"],
  ["requêtes", "déploiement"],
])("%s finds %s", async (query, name) => {
  expect(await firstHit(query)).toBe(name);
});

test.each(["validarDireccion", "validarDirección".normalize("NFD")])("%s names a target", async (target) => {
  expect((await vital.show({ target })).text).toBe("export function validarDirección() {}");
});

test("a name in ASCII must still have its case", async () => {
  await expect(vital.show({ target: "Digest" })).rejects.toThrow("is not in the index");
});

test("a store with an earlier release's terms answers as it did, and has the new ones after a write", async () => {
  const text = FILES["r/orders.py"];
  const space = await indexed({ "r/orders.py": text, "r/other.py": 'def other():\n    """заказ"""\n' });
  await storeOf(space.options).write(async (draft) => {
    const [[state], [record]] = [await draft.fileStates("r"), await draft.repoRecords()];
    const outline = await draft.outlines([{ repo: "r", path: state.path }]);
    const objects = outline.map((object) => ({ ...object, terms: formerTermsOf(text).join(" "), nameTerms: "" }));
    const facts = { extractor: 4, surface: "old", references: "old", objects, termCount: 10 };
    await draft.putFiles("r", [{ ...state, ...facts, text }]);
    await draft.putRepo({ ...record, extractor: 4 });
  });
  const old = reopened(space, { refresh: false });
  expect(await firstHit("просроченные", old)).toBe("sweep");
  expect((await old.provenance({ text: "Удаляет просроченные заказы." })).matches[0].object.name).toBe("sweep");
  expect(await firstHit("просроченный", old)).toBeUndefined();
  await space.index();
  expect(await firstHit("просроченный", old)).toBe("sweep");
});

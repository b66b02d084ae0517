import { expect, test } from "vitest";
import { formerTermsOf, queryTermsOf, termsOf } from "../src/terms.ts";

const inBothForms = (words) => words.split(" ").flatMap((word) => [word, word.normalize("NFD")]);

test.each([
  "dépôt depot DÉPÔT",
  "validarDirección validarDireccion VALIDAR_DIRECCIÓN",
  "Straße strasse STRASSE STRAẞE",
  "smørrebrød smorrebrod",
  "KÆRLIGHED kaerlighed",
  "Łódź lodz",
  "đường duong",
  "ışık IŞIK isik",
  "İstanbul ISTANBUL istanbul",
  "οδός ΟΔΟΣ οδος",
  "ﬁle ｆｉｌｅ file",
  "ファイル ﾌｧｲﾙ",
  "שָׁלוֹם שלום",
  "أَحْمَد احمد",
  "отчёт отчет отчётами отче́та",
  "заказ заказы заказов заказом заказах",
  "просроченный просроченные просроченного просрочена",
  "система систем системами системе",
  "ошибка ошибок ошибкой",
  "столбец столбца столбцов",
  "удалить удаляет удаляются удалил удаление удалённых",
  "замовлення замовлень замовленнями замовленню",
  "користувач користувача користувачів користувачеві",
  "배송비 배송비를 배송비가 배송비에서는 배송비입니다",
  "계산 계산합니다 계산하는 계산된 계산했습니다 계산할 계산하려면",
  "결과 결과를 결과가",
  "사용자권한 사용자권한을",
  "보내다 보냅니다 보낸다 보냈습니다 보내는",
  "값 값을 값은 값으로",
  "userId userId를 userId에서",
])("these have the same terms: %s", (words) => {
  const [first, ...others] = inBothForms(words).map(termsOf);
  expect(first).not.toEqual([]);
  for (const terms of others) expect(terms).toEqual(first);
});

test.each([
  "कल काल कुल",
  "ปา ป่า ป้า",
  "かき かぎ がき",
  "ハス バス パス",
  "방 밤 발",
  "로그 로그인",
  "мой мои",
  "код кот кол",
])("these stay apart: %s", (words) => {
  const terms = inBothForms(words).map((word) => termsOf(word).join());
  expect(new Set(terms).size).toBe(words.split(" ").length);
});

test("a Korean compound has the terms of its parts, and a syllable is found before a particle", () => {
  expect(termsOf("배송비계산")).toEqual(expect.arrayContaining(termsOf("배송비 계산")));
  expect(termsOf("값이")).toContain("값");
});

test("a query also has the terms that an earlier release stored", () => {
  expect(formerTermsOf("dépôt заказы 배송비를 loaded")).toEqual(["dépôt", "заказы", "배송비를", "load"]);
  expect(queryTermsOf("dépôt loaded")).toEqual(["depot", "load", "dépôt"]);
});

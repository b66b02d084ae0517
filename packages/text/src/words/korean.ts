// Korean writes particles and endings as part of a word. Patterns are matched against its letters (jamo) and not its
// syllables, since an ending may start inside one: 보내 + ㅂ니다 is 보냅니다.

const VOWEL = "[\u1161-\u1175]";
const FINAL = "[\u11a8-\u11c2]";
const [N, L, B, SS] = ["\u11ab", "\u11af", "\u11b8", "\u11bb"];

const anyOf = (words: string): string => `(?:${words.normalize("NFD").split(/\s+/).join("|")})`;
/** Some forms follow only a consonant, and others only a vowel. */
const byLastLetter = (afterFinal: string, afterVowel: string): string =>
  `(?<=${FINAL})${anyOf(afterFinal)}|(?<=${VOWEL})${anyOf(afterVowel)}`;
const atEnd = (...patterns: string[]): RegExp => new RegExp(`(?<=${VOWEL}${FINAL}?)(?:${patterns.join("|")})$`);

const PARTICLES = `에 에서 에게 에는 에도 에만 께서 한테 부터 까지 마다 보다 처럼 조차 마저 밖에 만큼 대로 끼리 로서 로써 로부터 입니다
  입니까 인가요 인지 이다 이며 이고 이면 이라 이란 이라는 이라고 이라면 이어야 이었다 였다 이에요 예요 라는 라고 라면`;
const VERB_ENDINGS = `다 고 며 면 지 기 게 도록 거나 지만 는 는데 는지 던 려면 려고 세요 십시오 나요 니까 므로 면서 서 야 요 죠 자 여 어 었`;

/** What no noun ends with. */
const ENDING = atEnd(
  anyOf(PARTICLES),
  byLastLetter(
    "을 은 으로 으며 으면 으려면 으므로 으세요 습니다 습니까 는다 어서 아서 어야 아야 어요 아요 었 았",
    `를 ${B}니다 ${B}니까 ${B}시다 ${N}다 ${SS}`,
  ),
  anyOf("는 는데 는지 다 도록 거나 지만 려면 려고 세요 십시오 나요 므로 면서 겠"),
);

/** 하다, 되다 and 시키다 make a verb of a noun of two syllables or more. */
const VERB_OF_NOUN = new RegExp(
  `(?<=(?:${VOWEL}.{0,2}){2})${anyOf("하 해 되 돼 시키 시켜")}(?:[${N}${L}\u11b7]|(?:${SS}?${anyOf(VERB_ENDINGS)})*)$`,
);
/** Nouns that end as such a verb does, and are often the end of a compound. */
const NOUN = new RegExp(`${anyOf("권한 제한 기한 무한 상한 하한 역할 분할 포함 결함 이해 피해 손해 이하 부하")}$`);

/** What ends many nouns too: 결과 is not 결 with 과. */
const POSSIBLE_ENDING = atEnd(
  byLastLetter("이 과 어 아 음", "가 와 나 로"),
  `(?<=${L})${anyOf("로")}`,
  anyOf("의 도 만 들 고 기 지 게 면 며 던 된 될"),
);

const LONE_ENDING = new RegExp(
  `^${anyOf(`${PARTICLES} 을 를 은 는 이 가 과 와 로 으로 의 도 만 나 들 인 에서는 로는 으로는 합니다 한다 하는 하다 됩니다`)}$`,
);

const syllablesOf = (letters: string): string => letters.normalize("NFC");

/**
 * A word without its endings. If a single syllable may be its stem, both readings are given. A particle that stands
 * alone, as after a Latin word, has none.
 */
export function koreanStems(word: string): string[] {
  let letters = word.normalize("NFD");
  if (LONE_ENDING.test(letters)) return [];
  while (true) {
    const sure = NOUN.test(letters) ? letters : letters.replace(VERB_OF_NOUN, "");
    const cut = sure === letters ? letters.replace(ENDING, "") : sure;
    const stem = cut === letters ? letters.replace(POSSIBLE_ENDING, "") : cut;
    if (stem === letters) return [syllablesOf(stem)];
    if (cut === letters && syllablesOf(stem).length === 1) return [stem, letters].map(syllablesOf);
    letters = stem;
  }
}

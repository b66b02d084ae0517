// One stemmer for Russian and Ukrainian, since a word alone seldom says which it is in. Snowball's has no Ukrainian,
// and cuts once: it makes "систем" of "система" but "сист" of "систем". This one cuts until nothing changes, so a stem
// that looks like an ending is cut alike in all its forms.

const SHORTEST_STEM = 3;
const VOWEL = /[аеиоуыэюяіє]/;

/** Most endings are vowels, which go one by one. These are the rest. */
const ENDINGS = [
  "[аеиоуыэюяієйьъ]",
  // Nouns and adjectives
  "[оі]ст|[аеиоуыяіє]м|[аиыяі]х|[еоіє]в|(?:ь?о|е)го",
  // Verbs, and the reflexive ones
  "[аеиуыяі]т[ьи]|[еиуюяє]т|(?<=[жчшщ])ат|[аяуе]йт|[еиє]ш|[аеиыяі]л|[аиуя]в|(?<=[аеиоуыюяіьйвлмтшє])с[яь]",
  // Participles, and the nouns that are made of them
  "[аеяі]нн?|[аиуюя]щ|[юя]ч|(?<=[аеиыя])вш",
];
const ENDING = new RegExp(`(?:${ENDINGS.join("|")})$`, "g");

/** The last vowel of "ошибок" and "столбец" is missing in their other forms. */
const FLEETING_VOWEL = /(?<=[^аеиоуыэюяіє])[еоьй](?=[кц]$)/;

/** Takes a word in lower case, without accents. */
export function cyrillicStem(word: string): string {
  const shortest = Math.max(SHORTEST_STEM, word.search(VOWEL) + 1);
  let stem = word;
  for (let cut = cutOnce(stem, shortest); cut !== stem; cut = cutOnce(stem, shortest)) stem = cut;
  return stem;
}

function cutOnce(word: string, shortest: number): string {
  // The letters that must stay are hidden from the pattern, but for its look-behinds.
  ENDING.lastIndex = shortest;
  const cut = word.slice(0, ENDING.exec(word)?.index);
  return cut === word && word.length > shortest + 1 ? word.replace(FLEETING_VOWEL, "") : cut;
}

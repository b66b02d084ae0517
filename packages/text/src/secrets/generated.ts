const SHORTEST_GENERATED = 10;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{7}/i;
const HEXADECIMAL = /^(?=\d*[a-f])(?=[a-f]*\d)[\da-f]+$/i;

/** Random text changes between letters, capitals and digits far more often than a name does. */
export function looksGenerated(value: string): boolean {
  const chunks = value.match(/[A-Za-z\d]+/g) ?? [];
  const { length } = chunks.join("");
  let changes = 0;
  for (const chunk of chunks) {
    const pieces = chunk.match(PIECE) ?? [];
    const isWord = (piece = ""): boolean => /^[A-Za-z]{3,}$/.test(piece) && /[aeiouy]/i.test(piece);
    changes += pieces.slice(1).filter((piece, index) => !isWord(piece) || !isWord(pieces[index])).length;
    if (chunk.length >= 16 && (UNPRONOUNCEABLE.test(chunk) || HEXADECIMAL.test(chunk))) return true;
  }
  return length >= SHORTEST_GENERATED && changes >= Math.max(3, length / 5);
}

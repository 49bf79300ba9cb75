/** No two of these look alike: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V are all left out. */
export const ROOM_CODE_ALPHABET = 'ACDEFHJKMNPRTWXY3479';
export const ROOM_CODE_LENGTH = 8;

const ROOM_CODE = new RegExp(`^[${ROOM_CODE_ALPHABET}]{${ROOM_CODE_LENGTH}}$`);

/** All but letters and digits, and the "letters" that are a dash (ー) or are invisible. */
const SEPARATORS = /[^\p{L}\p{N}]|[\p{Lm}\p{Default_Ignorable_Code_Point}]/gu;

/** What a Cyrillic keyboard types for the letters of a code that look the same there. */
const CYRILLIC = 'АСЕНКМРТХУ';
const LATIN = 'ACEHKMPTXY';

/** A code as typed, in any case or width and with any spaces or punctuation, as a room id. */
export function cleanRoomCode(typed: string): string {
  const letters = [...typed.normalize('NFKC').replace(SEPARATORS, '').toUpperCase()];
  return letters.map((letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter).join('');
}

export const isRoomCode = (code: string): boolean => ROOM_CODE.test(code);

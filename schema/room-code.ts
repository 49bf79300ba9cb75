/** No two of these look alike: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V are all left out. */
export const ROOM_CODE_ALPHABET = 'ACDEFHJKMNPRTWXY3479';
export const ROOM_CODE_LENGTH = 8;

/** A code as typed, in any case or width and with any spaces or hyphens, as a room id. */
export function cleanRoomCode(typed: string): string {
  return typed.normalize('NFKC').replace(/[\s-]/g, '').toUpperCase();
}

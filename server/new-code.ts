import { randomInt } from 'node:crypto';
import { ROOM_CODE_ALPHABET, ROOM_CODE_LENGTH } from '../schema/room-code.ts';

/** For people to read out and type: a room's, or one that links a device. */
export function newCode(): string {
  const letter = () => ROOM_CODE_ALPHABET.charAt(randomInt(ROOM_CODE_ALPHABET.length));
  return Array.from({ length: ROOM_CODE_LENGTH }, letter).join('');
}

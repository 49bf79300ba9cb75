import {
  cleanRoomCode,
  isRoomCode,
  ROOM_CODE_ALPHABET,
  ROOM_CODE_LENGTH,
} from '../../schema/room-code.ts';

export interface Invitation {
  roomId: string;
  spectate: boolean;
}

/** Why a text leads to no room. */
export type InvitationFault =
  | { fault: 'noCode' }
  | { fault: 'length'; length: number }
  | { fault: 'letters'; letters: string[] }
  | { fault: 'several'; codes: string[] };

const LINK = /\/(?:(play|watch)\/[^\s/]+|party)\/(?=([^/?#]*))/gi;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** Japanese has no spaces, so a word ends where the alphabet does. */
const WORD = /[\p{Script=Latin}\p{Script=Cyrillic}\d]+/gu;

/** Undoes an address's %-escapes. Unlike `decodeURIComponent`, it takes a stray % as it is. */
export function unescapeAddress(text: string): string {
  return new URLSearchParams(`=${text.replaceAll('&', '%26')}`).get('') ?? '';
}

const wordsIn = (text: string) => text.normalize('NFKC').replace(INVISIBLE, '').match(WORD) ?? [];

/** The code in the last part of a link, without whatever a sentence put after it. */
export function codeAtStart(text: string): string {
  let code = '';
  for (const word of wordsIn(text)) if (code.length < ROOM_CODE_LENGTH) code += word;
  return cleanRoomCode(code);
}

/** Codes among other words, each whole or in two halves. */
function codesAmong(words: string[]): string[] {
  const halves = words.map((word, at) =>
    word.length === ROOM_CODE_LENGTH / 2 ? word + (words[at + 1] ?? '') : word,
  );
  const candidates = halves.filter((word) => isRoomCode(cleanRoomCode(word)));
  // "teammate" and "meet them" are valid codes too, so one that looks like a code comes first.
  const likely = candidates.filter(
    (word) => word === word.toUpperCase() || (word === word.toLowerCase() && /\d/.test(word)),
  );
  return (likely.length > 0 ? likely : candidates).map(cleanRoomCode);
}

function faultOf(code: string): InvitationFault {
  const letters = [...new Set(code)].filter((letter) => !ROOM_CODE_ALPHABET.includes(letter));
  if (code && letters.length === 0) return { fault: 'length', length: code.length };
  const isNearly = code.length === ROOM_CODE_LENGTH && /^[A-Z\d]+$/.test(code);
  return isNearly ? { fault: 'letters', letters } : { fault: 'noCode' };
}

/** Finds the room in whatever someone typed or pasted: a code, a link, or a message round either. */
export function readInvitation(typed: string): Invitation | InvitationFault {
  const text = unescapeAddress(typed).normalize('NFKC').replace(INVISIBLE, '');
  const links = [...text.matchAll(LINK)].map(([, page = '', rest = '']) => ({
    roomId: codeAtStart(rest),
    spectate: page.toLowerCase() === 'watch',
  }));
  const whole = cleanRoomCode(text);
  const inWords = isRoomCode(whole) ? [whole] : codesAmong(wordsIn(text));
  const inLinks = links.map(({ roomId }) => roomId).filter(isRoomCode);
  const codes = [...new Set(inLinks.length > 0 ? inLinks : inWords)];
  const [roomId] = codes;
  if (!roomId) return faultOf(links[0]?.roomId ?? whole);
  if (codes.length > 1) return { fault: 'several', codes };
  return { roomId, spectate: links.length > 0 && links.every(({ spectate }) => spectate) };
}

import { PARTY_ROOM } from '../../schema/queue.ts';
import { ROOM_CODE_LENGTH } from '../../schema/room-code.ts';
import { strings } from '../i18n/language.ts';
import { h, setText } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { type Entries, findEntry } from './entries.ts';
import { type InvitationFault, readInvitation } from './invitation.ts';
import { problemInOneLine } from './problem-texts/index.ts';
import { navigate } from './router.ts';
import { roomPath } from './routes.ts';
import { findRoom } from './server.ts';

const t = strings({
  en: {
    label: 'Enter a code',
    join: 'Join',
    noCode: `That is not a room code. A code has ${ROOM_CODE_LENGTH} letters and digits: check it, or start a new game.`,
    length: (length: number) =>
      `A room code has ${ROOM_CODE_LENGTH} letters and digits, and this one has ${length}.`,
    letters: (letters: string[]) =>
      `No room code has ${letters.join(' or ')} in it. Check it again.`,
    several: (codes: string[]) => `That has more than one code: ${codes.join(', ')}. Enter one.`,
  },
  ja: {
    label: 'ルームコードを入力',
    join: '参加',
    noCode: `コードが正しくありません。英数字${ROOM_CODE_LENGTH}文字のコードを確かめるか、新しくゲームを始めてください。`,
    length: (length) =>
      `コードは英数字${ROOM_CODE_LENGTH}文字ですが、${length}文字入力されています。`,
    letters: (letters) =>
      `コードに ${letters.join('、')} は使われません。もう一度お確かめください。`,
    several: (codes) => `コードが複数あります（${codes.join('、')}）。1つだけ入力してください。`,
  },
});

function explain(found: InvitationFault): string {
  switch (found.fault) {
    case 'noCode':
      return t.noCode;
    case 'length':
      return t.length(found.length);
    case 'letters':
      return t.letters(found.letters);
    case 'several':
      return t.several(found.codes);
  }
}

/** Enters a room by its code alone. Only the server knows which game that is. */
export function codeForm(entries: Entries, signal: AbortSignal): HTMLElement {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const input = h('input', {
    name: 'code',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
    enterkeyhint: 'go',
    oninput: () => setText(problem, ''),
  });
  const button = h('button', { class: 'button' }, t.join);

  async function join() {
    const invitation = readInvitation(input.value);
    if ('fault' in invitation) return setText(problem, explain(invitation));
    if (button.disabled) return;
    button.disabled = true;
    const room = await findRoom(invitation.roomId, signal);
    button.disabled = false;
    if (signal.aborted) return;
    if (typeof room === 'string') return setText(problem, problemInOneLine(room));
    if (room?.game === PARTY_ROOM) return navigate(`/party/${room.roomId}`);
    // If the server is too old to say, any game's address will do: the join corrects it.
    const entry = room ? findEntry(entries, room.game) : entries[0];
    if (!entry) return setText(problem, problemInOneLine('unknown_game'));
    navigate(roomPath({ game: entry.game.name, roomId: invitation.roomId }, invitation.spectate));
  }

  return form(
    'code-form',
    () => void join(),
    h('div', { class: 'field-row' }, h('label', { class: 'field' }, t.label, input), button),
    problem,
  );
}

import { cleanRoomCode, ROOM_CODE_LENGTH } from '../../schema/room-code.ts';
import { strings } from '../i18n/language.ts';
import { h, setText } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { connect, isRoomCode } from './connect.ts';
import type { Entries } from './entries.ts';
import { navigate } from './router.ts';
import { parseRoute, roomPath } from './routes.ts';
import { SETBACKS } from './setbacks.ts';

const t = strings({
  en: {
    label: 'Enter a code',
    join: 'Join',
    malformed: `That is not a room code. A code has ${ROOM_CODE_LENGTH} letters and digits: check it, or start a new game.`,
    newGame: 'Check it, or start a new game.',
  },
  ja: {
    label: 'ルームコードを入力',
    join: '参加',
    malformed: `コードが正しくありません。英数字${ROOM_CODE_LENGTH}文字のコードを確かめるか、新しくゲームを始めてください。`,
    newGame: 'コードを確かめるか、新しくゲームを始めてください。',
  },
});

/** People paste the whole invite link as often as the code in it. */
function codeIn(typed: string) {
  const route = URL.canParse(typed) ? parseRoute(new URL(typed).pathname) : undefined;
  return (route?.page === 'room' && route.roomId) || cleanRoomCode(typed);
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
    const roomId = codeIn(input.value);
    if (!isRoomCode(roomId)) return setText(problem, t.malformed);
    if (button.disabled) return;
    button.disabled = true;
    const outcome = await connect(entries, { kind: 'room', roomId }, false, signal);
    button.disabled = false;
    if (typeof outcome === 'object')
      navigate(roomPath({ game: outcome.game.name, roomId: outcome.roomId }), outcome);
    else if (outcome === 'noRoom') setText(problem, `${SETBACKS.noRoom.text} ${t.newGame}`);
    else if (outcome) setText(problem, `${SETBACKS[outcome].title}: ${SETBACKS[outcome].text}`);
  }

  return form(
    'code-form',
    () => void join(),
    h('div', { class: 'field-row' }, h('label', { class: 'field' }, t.label, input), button),
    problem,
  );
}

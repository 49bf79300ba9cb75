import { playerToken } from '../account/account.ts';
import { playerName } from '../account/name.ts';
import { setVolume, volume } from '../audio/output.ts';
import { tone } from '../audio/synth.ts';
import type { GameEntry } from '../games/game-client.ts';
import { language, strings } from '../i18n/language.ts';
import type { Session } from '../net/session.ts';
import { h } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { openPanel } from '../ui/panel.ts';
import { nameField } from './name-field.ts';

const t = strings({
  en: {
    resume: 'Back to the game',
    leave: 'Leave',
    volume: 'Volume',
    goesOn: 'The game goes on while this menu is open.',
  },
  ja: {
    resume: 'ゲームに戻る',
    leave: '退室する',
    volume: '音量',
    goesOn: 'メニューを開いている間もゲームは進みます。',
  },
});

function volumeField() {
  const slider = h('input', {
    type: 'range',
    min: 0,
    max: 1,
    step: 0.05,
    value: volume(),
    oninput() {
      setVolume(slider.valueAsNumber);
      tone({ hz: 660, seconds: 0.1 });
    },
  });
  return h('label', { class: 'field' }, t.volume, slider);
}

/** A name that was changed in it is sent as it closes, however it closes. */
export function openGameMenu(
  { title, howToPlay, commandRows }: GameEntry,
  session: Session,
  parent: HTMLElement,
  signal: AbortSignal,
): void {
  const nameBefore = playerName();
  const close = () => panel.close();
  const panel = openPanel({
    parent,
    signal,
    title: title[language],
    body: [
      h('p', {}, howToPlay[language]),
      ...((!session.spectating && commandRows?.(session)) || []),
      !session.spectating && form('', close, nameField()),
      volumeField(),
      h('p', { class: 'hint' }, t.goesOn),
    ],
    actions: [
      { label: t.resume, run: close, primary: true },
      { label: t.leave, run: '/' },
    ],
    modal: true,
    dismissible: true,
  });
  panel.signal.addEventListener('abort', () => {
    if (playerName() === nameBefore) return;
    // A room takes a guest's name from the guest, and a player's from the server.
    session.send('name', new TextEncoder().encode(playerName()));
    void playerToken();
  });
}

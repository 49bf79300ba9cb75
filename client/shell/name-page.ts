import type { GameEntry } from '../games/game-client.ts';
import { language, strings } from '../i18n/language.ts';
import { h, picture } from '../ui/dom.ts';
import { form } from '../ui/form.ts';
import { controlsHint } from './controls-hint.ts';
import { showPage } from './page.ts';
import { nameField } from './name-field.ts';

const t = strings({
  en: { play: 'Play', room: 'Joining room' },
  ja: { play: 'プレイ', room: '参加するルーム' },
});

/** What a link to a game opens on: how to play, a name, and one button. */
export function showNamePage(
  entry: GameEntry,
  roomId: string | undefined,
  signal: AbortSignal,
  play: () => void,
): void {
  const title = entry.title[language];
  const card = form(
    'card narrow name-form',
    play,
    picture(entry.artwork, 'screen'),
    h('h1', {}, title),
    h('p', {}, entry.howToPlay[language]),
    h('p', { class: 'hint' }, controlsHint([entry])),
    roomId && h('p', { class: 'hint' }, `${t.room} `, h('strong', { class: 'room-code' }, roomId)),
    nameField(),
    h('button', { class: 'button primary' }, t.play),
  );
  showPage(title, signal, card);
  // On a phone, the focus would bring up a keyboard over the button.
  if (matchMedia('(pointer: fine)').matches) card.querySelector('input')?.focus();
}

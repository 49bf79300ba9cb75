import type { SideLook } from '../duel/duel.ts';
import type { PageGame } from '../library/page.ts';
import { SEAT_COLOURS } from '../library/view.ts';
import type { Frame } from '../net/frame.ts';
import { strings } from '../i18n/language.ts';
import { h } from '../ui/dom.ts';
import { onAbort } from '../ui/lifetime.ts';
import { openPanel } from '../ui/panel.ts';
import '../stage/flat.css';
import './picture.css';

const t = strings({
  en: { failed: 'The game cannot be drawn', reload: 'Reload', lobby: 'Lobby' },
  ja: { failed: 'ゲームを表示できません', reload: '再読み込み', lobby: 'ロビーへ' },
});

interface Setting {
  root: HTMLElement;
  signal: AbortSignal;
  onDrawn?: () => void;
}

/** Runs a game's view in the middle of the stage, with the HUD round it. */
export function showPicture(
  { view }: PageGame,
  { root, signal, onDrawn }: Setting,
  nextFrame: () => Frame<unknown>,
): void {
  const element = h('div', { class: 'flat-area view' });
  root.classList.add('flat');
  root.append(element);
  onAbort(signal, () => {
    element.remove();
    root.classList.remove('flat');
  });

  async function keepDrawing() {
    const draw = await view({ element, signal });
    for (let isFirst = true; ; isFirst = false) {
      await new Promise(requestAnimationFrame);
      if (signal.aborted) return;
      draw(nextFrame());
      if (isFirst) onDrawn?.();
    }
  }

  keepDrawing().catch((error: unknown) => {
    reportError(error);
    const reload = { label: t.reload, run: () => location.reload(), primary: true };
    const body = [h('p', { class: 'hint', lang: 'en' }, String(error))];
    const actions = [reload, { label: t.lobby, run: '/' }];
    if (!signal.aborted)
      openPanel({ parent: root, signal, title: t.failed, body, actions, modal: true });
  });
}

/** A disc with the seat's number, which tells seats apart without the help of colour. */
export function sidesOf({ game, colours = SEAT_COLOURS }: PageGame): SideLook[] {
  return Array.from({ length: game.seats.max }, (_, seat) => ({
    key: String(seat),
    colour: colours[seat % colours.length] ?? '',
    emblem: `<svg viewBox="0 0 32 24"><circle cx="16" cy="12" r="11" fill="currentColor"/>
      <text x="16" y="17" fill="#0d0a21" font-size="14" text-anchor="middle">${seat + 1}</text></svg>`,
  }));
}

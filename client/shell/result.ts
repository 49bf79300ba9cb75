import type { GameEntry } from '../games/game-client.ts';
import { strings } from '../i18n/language.ts';
import type { SavedResult } from '../net/saved-result.ts';
import { replayPath } from '../ui/board.ts';
import { fill, h } from '../ui/dom.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { flashNotice } from '../ui/notice.ts';
import { type Action, actionButton } from '../ui/panel.ts';
import type { WatchResult } from './visit/ports.ts';

const t = strings({
  en: {
    saved: 'Your last saved result',
    place: (place: number) => (place === 1 ? 'First place' : `Place ${place}`),
    replay: 'Watch the replay',
  },
  ja: {
    saved: '最後に保存された記録',
    place: (place) => `${place}位`,
    replay: 'リプレイを見る',
  },
});

/** A line for each score that has a board, or else the place. */
function linesOf({ boards = [] }: GameEntry, { scores, place }: SavedResult): string[] {
  const lines = boards.flatMap(({ name, scoreLabel, format }) => {
    const score = scores[name];
    return score === undefined ? [] : `${scoreLabel} ${format(score)}`;
  });
  return lines.length > 0 ? lines : [t.place(place)];
}

/** Calls `show` only when there is something new to say. */
function onEachResult(
  entry: GameEntry,
  watchResult: WatchResult,
  signal: AbortSignal,
  show: (lines: string[], replay: Action[]) => void,
) {
  let shown = '';
  watchResult(signal, (result) => {
    const { replayId } = result;
    const lines = linesOf(entry, result);
    const said = [...lines, replayId].join();
    if (said !== shown)
      show(lines, replayId ? [{ label: t.replay, run: replayPath(replayId) }] : []);
    shown = said;
  });
}

/** Empty until there is a result. */
export function resultBox(entry: GameEntry, watch: WatchResult, signal: AbortSignal): HTMLElement {
  const box = h('div', { class: 'last-result' });
  onEachResult(entry, watch, signal, (lines, replay) => {
    const figures = lines.map((line) => h('p', {}, line));
    fill(box, h('h2', {}, t.saved), ...figures, ...replay.map(actionButton));
  });
  return box;
}

export function announceResult(entry: GameEntry, watch: WatchResult, signal: AbortSignal): void {
  let shown: AbortController | undefined;
  onEachResult(entry, watch, signal, ([line], replay) => {
    shown?.abort();
    shown = childLifetime(signal);
    flashNotice(`${t.saved}: ${line}`, shown.signal, ...replay);
  });
}

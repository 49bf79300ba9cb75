import { setText } from '../ui/dom.ts';
import { childLifetime } from '../ui/lifetime.ts';
import { showNotice } from '../ui/notice.ts';
import type { Duel } from './duel.ts';
import { t } from './strings.ts';

/** Says who is missing from a match: the reader, who is in the next, or someone who is away. */
export function absenceNotice(signal: AbortSignal, mayPause: boolean) {
  let shown: { life: AbortController; notice: HTMLElement } | undefined;

  return (duel: Duel, isPaused: boolean, secondsLeft: number): void => {
    const isInPlay = duel.phase === 'countdown' || duel.phase === 'playing';
    // Whoever reads this is back, though the state may not say so yet.
    const absent = duel.contenders.find((each) => each.isAway && !each.isOwn);
    const explain = isPaused ? t.paused : mayPause ? t.playsOn : t.dropped;
    const text = duel.own?.waits ? t.inNext : absent && explain(absent.name, secondsLeft);
    if (!isInPlay || !text) {
      shown?.life.abort();
      shown = undefined;
      return;
    }
    if (!shown) {
      const life = childLifetime(signal);
      shown = { life, notice: showNotice('', life.signal) };
    }
    setText(shown.notice, text);
  };
}

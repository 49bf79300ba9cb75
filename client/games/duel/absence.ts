import { setText } from '../../ui/dom.ts';
import { childLifetime } from '../../ui/lifetime.ts';
import { showNotice } from '../../ui/notice.ts';
import type { Duel } from './duel.ts';
import { t } from './strings.ts';

/** Says who is away from a match, whether it waits for them, and for how much longer. */
export function absenceNotice(signal: AbortSignal) {
  let shown: { life: AbortController; notice: HTMLElement } | undefined;

  return (duel: Duel, isPaused: boolean, secondsLeft: number): void => {
    const isInPlay = duel.phase === 'countdown' || duel.phase === 'playing';
    // Whoever reads this is back, though the state may not say so yet.
    const absent = duel.contenders.find((each) => each.isAway && !each.isOwn);
    if (!isInPlay || !absent) {
      shown?.life.abort();
      shown = undefined;
      return;
    }
    if (!shown) {
      const life = childLifetime(signal);
      shown = { life, notice: showNotice('', life.signal) };
    }
    setText(shown.notice, (isPaused ? t.paused : t.playsOn)(absent.name, secondsLeft));
  };
}

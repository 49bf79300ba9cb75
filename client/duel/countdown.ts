import type { DuelState } from '../../schema/duel.ts';
import { formatNumber } from '../i18n/format.ts';
import { h, setText } from '../ui/dom.ts';
import { playCount, playStart } from './sounds.ts';
import { t } from './strings.ts';

const GO_SECONDS = 0.6;
/** A spectator's clock is behind the state, which would start the count one too high. */
const HIGHEST_COUNT = 3;

/** "3, 2, 1, go", over the field. `show` takes the seconds until `state.startsAt`. */
export function countdown(winningScore: number) {
  const count = h('p', { class: 'callout', role: 'timer', 'aria-live': 'assertive' });
  const goal = h('p', { class: 'hud-box duel-goal', hidden: true }, t.firstTo(winningScore));

  function show({ phase, paused }: DuelState, secondsLeft: number): void {
    const isOn = !paused && (phase === 'countdown' || phase === 'playing');
    const isCounting = isOn && secondsLeft > 0;
    const isStarting = isOn && !isCounting && secondsLeft > -GO_SECONDS;
    const number = formatNumber(Math.min(Math.ceil(secondsLeft), HIGHEST_COUNT));
    const text = isCounting ? number : isStarting ? t.go : '';
    goal.hidden = !isCounting || phase !== 'countdown';
    if (text === count.textContent) return;
    setText(count, text);
    if (isCounting) playCount();
    if (isStarting) playStart();
  }

  return { elements: [count, goal], show };
}

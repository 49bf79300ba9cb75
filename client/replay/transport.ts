import type { Car } from '../../games/car-race/car.ts';
import { SEATS, TICK_MS, TICKS_PER_SECOND } from '../../games/car-race/constants.ts';
import { itemAt } from '../../engine/item-at.ts';
import { formatLapTime, formatNumber } from '../i18n/format.ts';
import { isShortcut } from '../input/keyboard.ts';
import { fill, h, setText } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { topPanel } from '../ui/panel.ts';
import type { ReplayClock } from './clock.ts';
import { t } from './strings.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SKIP_TICKS = 5 * TICKS_PER_SECOND;

const timeOf = (tick: number) => formatLapTime(Math.round(tick * TICK_MS), 0);

/** Play, scrub, speed and the car to follow, by pointer and by keyboard. */
export function transport(clock: ReplayClock, firstSeat: number, signal: AbortSignal) {
  const play = h('button', { class: 'icon-button', onclick: () => clock.toggle() });
  const time = h('span', { class: 'replay-time', 'aria-hidden': 'true' });
  const scrubber = h('input', {
    type: 'range',
    max: clock.lastTick,
    'aria-label': t.position,
    oninput: () => clock.seek(scrubber.valueAsNumber),
  });
  const speed = h(
    'select',
    { 'aria-label': t.speed, onchange: () => (clock.speed = Number(speed.value)) },
    ...SPEEDS.map((value) =>
      h('option', { value, selected: value === 1 }, `${formatNumber(value)}×`),
    ),
  );
  const names = Array.from({ length: SEATS }, () => h('option'));
  const follow = h('select', { class: 'replay-follow', 'aria-label': t.follow }, ...names);
  follow.selectedIndex = firstSeat;

  function onKey(event: KeyboardEvent) {
    const { target, code } = event;
    if (isShortcut(event) || topPanel() || target instanceof HTMLSelectElement) return;
    const isPressable = target instanceof Element && target.matches('button, summary');
    if (code === 'Space' && !isPressable) clock.toggle();
    else if (code === 'ArrowLeft') clock.seek(clock.tick - SKIP_TICKS);
    else if (code === 'ArrowRight') clock.seek(clock.tick + SKIP_TICKS);
    else return;
    event.preventDefault();
  }
  addEventListener('keydown', onKey, { signal });

  return {
    controls: [play, scrubber, time, speed, follow],
    get followSeat() {
      return follow.selectedIndex;
    },
    set followSeat(seat: number) {
      follow.selectedIndex = seat;
    },
    show(cars: readonly Car[]) {
      const action = clock.isPlaying ? 'pause' : 'play';
      if (play.title !== t[action]) {
        play.title = play.ariaLabel = t[action];
        fill(play, icon(action));
      }
      scrubber.valueAsNumber = clock.tick;
      const reading = `${timeOf(clock.tick)} / ${timeOf(clock.lastTick)}`;
      if (time.textContent !== reading) time.textContent = scrubber.ariaValueText = reading;
      for (const { seat, name } of cars) setText(itemAt(names, seat), name);
    },
  };
}

import { formatLapTime, formatNumber } from '../i18n/format.ts';
import { isShortcut } from '../input/keyboard.ts';
import { fill, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { topPanel } from '../ui/panel.ts';
import type { ReplayClock } from './clock.ts';
import { t } from './strings.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SKIP_MS = 5000;

/** Play, scrub and speed, by pointer and by keyboard. */
export function transport(clock: ReplayClock, signal: AbortSignal) {
  const timeOf = (tick: number) => formatLapTime(Math.round(tick * clock.tickMs), 0);
  const skip = (ms: number) => clock.seek(clock.tick + ms / clock.tickMs);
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

  function onKey(event: KeyboardEvent) {
    const { target, code } = event;
    if (isShortcut(event) || topPanel() || target instanceof HTMLSelectElement) return;
    const isPressable = target instanceof Element && target.matches('button');
    if (code === 'Space' && !isPressable) clock.toggle();
    else if (code === 'ArrowLeft') skip(-SKIP_MS);
    else if (code === 'ArrowRight') skip(SKIP_MS);
    else return;
    event.preventDefault();
  }
  addEventListener('keydown', onKey, { signal });

  return {
    elements: [play, scrubber, time, speed],
    refresh() {
      const action = clock.isPlaying ? 'pause' : 'play';
      if (play.title !== t[action]) {
        play.title = play.ariaLabel = t[action];
        fill(play, icon(action));
      }
      scrubber.valueAsNumber = clock.tick;
      const reading = `${timeOf(clock.tick)} / ${timeOf(clock.lastTick)}`;
      if (time.textContent !== reading) time.textContent = scrubber.ariaValueText = reading;
    },
  };
}

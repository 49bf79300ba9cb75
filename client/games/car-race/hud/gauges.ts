import { isNpc } from '../../../../games/car-race/car.ts';
import { LIVES, TICK_MS } from '../../../../games/car-race/constants.ts';
import { shownKmh, wholeMetres } from '../../../../games/car-race/units.ts';
import { formatLapTime, formatMetres, formatNumber } from '../../../i18n/format.ts';
import { h, setText } from '../../../ui/dom.ts';
import { followedCar, type ViewFrame } from '../frame.ts';
import { paceOf } from '../scene/motion.ts';
import { t } from '../strings.ts';

const NO_TIME = '–';

/** The followed car's driver and times, with a race's own `figures` between them. */
export function timingBox(...figures: HTMLElement[]) {
  const driver = h('bdi', { class: 'race-driver' });
  const label = (text = '') => h('dt', { class: 'hud-label' }, text);
  const value = (name: string) => h('dd', { class: `hud-value race-${name}` });
  const [lap, lapTime, lastLap, total] = [label(), value('lap'), value('last'), value('total')];
  const times = [lap, lapTime, label(t.lastLap), lastLap, label(t.totalTime), total];
  const timing = h('dl', { class: 'race-times' }, ...times);

  return {
    element: h('div', { class: 'hud-box race-run' }, driver, ...figures, timing),
    /** The clocks read as of `tick`. */
    show(frame: ViewFrame, lapLabel: string, tick = frame.tick): void {
      const car = followedCar(frame);
      setText(driver, car.seat === frame.ownSeat ? '' : car.name);
      setText(lap, lapLabel);
      setText(lapTime, formatLapTime((tick - car.lapStart) * TICK_MS, 1));
      setText(lastLap, car.lastLapMs ? formatLapTime(car.lastLapMs) : NO_TIME);
      setText(total, formatLapTime((tick - car.startTick) * TICK_MS, 1));
    },
  };
}

/** Distance, lives and times of the followed car. */
export function runGauges() {
  const distance = h('p', { class: 'hud-big race-distance' });
  const hearts = Array.from({ length: LIVES }, () => h('span', { class: 'race-life' }));
  const lives = h('p', { class: 'race-lives', role: 'img' }, ...hearts);
  const box = timingBox(distance, lives);
  let shownLives: number | undefined;

  return {
    element: box.element,
    show(frame: ViewFrame): void {
      const car = followedCar(frame);
      box.show(frame, t.lap(car.laps + 1));
      setText(distance, formatMetres(wholeMetres(car.odometer)));
      lives.hidden = isNpc(car);
      if (car.lives === shownLives) return;
      shownLives = car.lives;
      lives.ariaLabel = t.lives(car.lives);
      hearts.forEach((heart, index) => heart.classList.toggle('lost', index >= car.lives));
    },
  };
}

export function speedometer() {
  const kmh = h('span', { class: 'hud-big race-kmh' });
  const bar = h('span');
  return {
    element: h(
      'div',
      { class: 'hud-box race-speed' },
      kmh,
      h('span', { class: 'race-unit' }, 'km/h'),
      h('span', { class: 'race-speed-bar' }, bar),
    ),
    show(frame: ViewFrame): void {
      const car = followedCar(frame);
      setText(kmh, formatNumber(shownKmh(car.speed)));
      bar.style.scale = `${Math.max(0, 1 - paceOf(car))} 1`;
    },
  };
}

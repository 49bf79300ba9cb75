import { SEATS, TICK_MS } from '../../../games/car-race/constants.ts';
import { gridPose } from '../../../games/grand-prix/racer.ts';
import type { ShownRacer } from '../../../schema/grand-prix.ts';
import { formatLapTime } from '../../i18n/format.ts';
import { h, setText } from '../../ui/dom.ts';
import { followedCar, START_LIGHTS } from '../car-race/frame.ts';
import type { Call } from '../car-race/hud/callouts.ts';
import { timingBox } from '../car-race/hud/gauges.ts';
import type { Ranked } from '../car-race/hud/standings.ts';
import type { Moment } from '../car-race/moments.ts';
import { callFor as callInRun } from '../car-race/run-readouts.ts';
import { t as raceWords } from '../car-race/strings.ts';
import { openRaceView, type RaceViewOptions } from '../car-race/view.ts';
import { type GrandPrixFrame, momentsOfRacer } from './frame.ts';
import './hud.css';
import { formatGap, t } from './strings.ts';

/** The followed car's place and times. */
function gauges() {
  const [place, field] = [h('span', { class: 'hud-big' }), h('span', { class: 'race-unit' })];
  const box = timingBox(h('p', { class: 'prix-place' }, place, field));
  return {
    element: box.element,
    show(frame: GrandPrixFrame): void {
      const car = followedCar(frame);
      setText(place, t.place(car.place));
      setText(field, `/ ${frame.cars.length}`);
      const lap = t.lapOf(Math.min(car.laps + 1, frame.laps), frame.laps);
      box.show(frame, lap, car.finishMs > 0 ? car.lapStart : frame.tick);
    },
  };
}

/** The start lights, and at the end the flag with the time that is left. */
function signals() {
  const lamps = Array.from({ length: START_LIGHTS }, () => h('i'));
  const lights = h(
    'p',
    { class: 'hud-box prix-lights', role: 'img', 'aria-label': t.lights },
    ...lamps,
  );
  const timeLeft = h('span');
  const flag = h(
    'p',
    { class: 'hud-box prix-closing', role: 'timer' },
    h('i', { class: 'prix-flag' }),
    timeLeft,
  );
  return {
    element: h('div', {}, lights, flag),
    show({ tick, redLights, closesAt }: GrandPrixFrame): void {
      lights.hidden = redLights === undefined;
      lamps.forEach((lamp, index) => lamp.classList.toggle('lit', index < (redLights ?? 0)));
      flag.hidden = closesAt === undefined;
      const seconds = Math.ceil((((closesAt ?? tick) - tick) * TICK_MS) / 1000);
      setText(timeLeft, t.closesIn(Math.max(0, seconds)));
    },
  };
}

function gapOf({ place, finishMs, hasLeft }: ShownRacer, gapMs: number): string {
  if (hasLeft) return t.left;
  if (place === 1) return finishMs > 0 ? t.winner : '';
  return gapMs > 0 ? formatGap(gapMs, 1) : '';
}

/** Gaps are timed only at marks, so after a pass each is made at least that of the car ahead. */
function rank({ cars }: GrandPrixFrame): Ranked[] {
  let gapMs = 0;
  return cars
    .toSorted((a, b) => a.place - b.place)
    .map((car) => {
      if (car.place > 1) gapMs = Math.max(gapMs, car.gapMs);
      return { car, figure: gapOf(car, gapMs) };
    });
}

function callFor(moment: Moment, frame: GrandPrixFrame): Call | undefined {
  const car = followedCar(frame);
  const isLastLap = moment.type === 'lap' && car.laps + 1 === frame.laps;
  if (isLastLap) return [t.lastLap, formatLapTime(car.lastLapMs)];
  if (moment.type === 'finish')
    return [t.finish, `${t.place(car.place)} · ${formatLapTime(car.finishMs)}`];
  if (moment.type === 'crash') return moment.isFollowed ? [raceWords.crash] : undefined;
  return callInRun(moment);
}

/** The endless race's scene, with a grid, lights and places. */
export function openGrandPrixView(options: Omit<RaceViewOptions<GrandPrixFrame>, 'readouts'>) {
  return openRaceView<GrandPrixFrame>({
    ...options,
    grid: Array.from({ length: SEATS }, (_, slot) => gridPose(options.track, slot)),
    readouts: {
      gauges: gauges(),
      signals: signals(),
      rank,
      momentsOfFollowedCar: momentsOfRacer,
      callFor,
    },
  });
}

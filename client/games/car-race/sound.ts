import { isCrashed } from '../../../games/car-race/car.ts';
import { Button } from '../../../engine/buttons.ts';
import { drone, noise, tone } from '../../audio/synth.ts';
import { followedCar, type ViewFrame } from './frame.ts';
import type { LapMerit, Moment } from './moments.ts';
import { paceOf } from './scene/motion.ts';

const GEARS = 4;
const IDLE_HZ = 52;
const EARSHOT_UNITS = 90;
const NOTE_SECONDS = 0.09;
const FANFARES_HZ: Record<LapMerit, number[]> = {
  plain: [659, 880],
  best: [659, 880, 1109],
  record: [523, 659, 784, 1047, 784, 1047, 1319],
};
const SIGNALS_HZ = {
  light: [392],
  start: [523, 1047],
  'longest-run': FANFARES_HZ.record,
  finish: [784, 784, 784, 1047, 1319, 1568],
};

function melody(notesHz: number[]): void {
  notesHz.forEach((hz, index) =>
    tone({ hz, seconds: 0.3, gain: 0.16, delaySeconds: index * NOTE_SECONDS }),
  );
}

function crashSound(loudness: number): void {
  if (loudness <= 0) return;
  noise({ hz: 4000, toHz: 150, seconds: 0.9, gain: 0.7 * loudness });
  tone({ hz: 130, toHz: 35, seconds: 0.45, gain: 0.6 * loudness, wave: 'triangle' });
}

/** The revs climb through each gear and drop at the change, ending higher each time. */
function engineHz(pace: number): number {
  const gear = Math.min(Math.floor(pace * GEARS), GEARS - 1);
  return IDLE_HZ + 22 * gear + 80 * (pace * GEARS - gear);
}

export function raceSound(signal: AbortSignal) {
  const engine = drone('sawtooth', signal, 1100);
  const rumble = drone('square', signal, 300);
  const air = drone('noise', signal);
  return {
    follow(frame: ViewFrame, isPlaying: boolean): void {
      const car = followedCar(frame);
      const pace = paceOf(car);
      const level = isPlaying && !isCrashed(car) ? 1 : 0;
      const load = car.buttons & Button.UP ? 1 : 0.6;
      const isSkidding = car.buttons & Button.DOWN && pace > 0;
      engine.set(engineHz(pace), 0.11 * level * load);
      rumble.set(engineHz(pace) / 2, 0.07 * level * load);
      air.set(isSkidding ? 3200 : 300 + 700 * pace, (isSkidding ? 0.14 : 0.07) * pace * level);
    },

    play(moment: Moment, frame: ViewFrame): void {
      if (moment.type === 'crash') {
        const listener = followedCar(frame);
        const distance = Math.hypot(moment.car.x - listener.x, moment.car.z - listener.z);
        crashSound(1 - distance / EARSHOT_UNITS);
      } else if (moment.type === 'lap') melody(FANFARES_HZ[moment.merit]);
      else melody(SIGNALS_HZ[moment.type]);
    },
  };
}

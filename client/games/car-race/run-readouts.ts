import { isNpc } from '../../../games/car-race/car.ts';
import { wholeMetres } from '../../../games/car-race/units.ts';
import { formatLapTime, formatMetres } from '../../i18n/format.ts';
import type { ViewFrame } from './frame.ts';
import type { Call } from './hud/callouts.ts';
import { runGauges } from './hud/gauges.ts';
import { type Moment, momentsOfRun } from './moments.ts';
import { t } from './strings.ts';
import type { Readouts } from './view.ts';

export function callFor(moment: Moment): Call | undefined {
  const { car } = moment;
  switch (moment.type) {
    case 'start':
      return [t.go];
    case 'longest-run':
      return [t.longestRun];
    case 'crash':
      return moment.isFollowed && !isNpc(car) ? [t.crash, t.livesLeft(car.lives)] : undefined;
    case 'lap': {
      const headlines = { plain: t.lap(car.laps + 1), best: t.bestLap, record: t.recordLap };
      return [headlines[moment.merit], formatLapTime(car.lastLapMs)];
    }
  }
}

/** What the endless race shows of its runs. */
export function runReadouts(): Readouts<ViewFrame> {
  return {
    gauges: runGauges(),
    rank: ({ cars }) =>
      cars
        .toSorted((a, b) => b.odometer - a.odometer)
        .map((car) => ({ car, figure: formatMetres(wholeMetres(car.odometer)) })),
    momentsOfFollowedCar: momentsOfRun,
    callFor,
  };
}

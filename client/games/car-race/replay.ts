import { itemAt } from '../../../engine/item-at.ts';
import { circuitOf, trackOf } from '../../../games/car-race/circuit.ts';
import { carsBetween } from '../../../games/car-race/replay/between.ts';
import type { RunFacts } from '../../../games/car-race/replay/summary.ts';
import type { RaceWorld } from '../../../games/car-race/world.ts';
import { formatLapTime, formatMetres } from '../../i18n/format.ts';
import type { ReplayLook } from '../../replay/look.ts';
import { ghostPath } from './circuits.ts';
import { runReadouts } from './run-readouts.ts';
import { t } from './strings.ts';
import { openRaceView } from './view.ts';

export const look: ReplayLook<RaceWorld> = {
  draw({ root, signal, replay, nextFrame }) {
    const ownSeat = itemAt(replay.claim.standings, 0).seat;
    let followSeat = ownSeat;
    const track = trackOf(circuitOf(replay.start));
    const onFollow = (seat: number) => (followSeat = seat);
    const view = openRaceView({ root, signal, track, readouts: runReadouts(), onFollow });
    view?.onFrame(() => {
      const { before, after, share } = nextFrame();
      const cars = carsBetween(before.cars, after.cars, share);
      return { tick: after.tick - 1 + share, cars, followSeat, ownSeat };
    });
    return view !== undefined;
  },

  caption({ game, options, summary }) {
    const { name, score, laps, bestLapMs, lapTimesMs } = summary.facts as RunFacts;
    const bestLap = laps > 0 ? [`${t.fastestLap} ${formatLapTime(bestLapMs)}`] : [];
    return {
      figures: [formatMetres(score), ...bestLap],
      details: lapTimesMs.map((ms, index) => [t.lap(index + 1), formatLapTime(ms)]),
      fileName: `${name}-${score}m`,
      link:
        laps > 0
          ? { icon: 'ghost', label: t.raceGhost, addressOf: (id) => ghostPath(game, id, options) }
          : undefined,
    };
  },
};

import { itemAt } from '../../../engine/item-at.ts';
import { carsBetween } from '../../../games/car-race/replay/between.ts';
import type { RunFacts } from '../../../games/car-race/replay/summary.ts';
import { type RaceWorld, trackOf } from '../../../games/car-race/world.ts';
import { formatLapTime, formatMetres } from '../../i18n/format.ts';
import type { ReplayLook } from '../../replay/look.ts';
import { t } from './strings.ts';
import { openRaceView } from './view.ts';

const ghostRaceAddress = (id: string) => `/play/car_race?ghost=${encodeURIComponent(id)}`;

export const look: ReplayLook<RaceWorld> = {
  draw({ root, signal, replay, nextFrame }) {
    const ownSeat = itemAt(replay.claim.standings, 0).seat;
    let followSeat = ownSeat;
    const track = trackOf({ track: String(replay.start.options.track) });
    const view = openRaceView({ root, signal, track, onFollow: (seat) => (followSeat = seat) });
    view?.onFrame(() => {
      const { before, after, share } = nextFrame();
      const cars = carsBetween(before.cars, after.cars, share);
      return { tick: after.tick - 1 + share, cars, followSeat, ownSeat };
    });
    return view !== undefined;
  },

  caption({ summary }) {
    const { name, score, laps, bestLapMs, lapTimesMs } = summary.facts as RunFacts;
    const bestLap = laps > 0 ? [`${t.fastestLap} ${formatLapTime(bestLapMs)}`] : [];
    return {
      figures: [formatMetres(score), ...bestLap],
      details: lapTimesMs.map((ms, index) => [t.lap(index + 1), formatLapTime(ms)]),
      fileName: `${name}-${score}m`,
      link:
        laps > 0 ? { icon: 'ghost', label: t.raceGhost, addressOf: ghostRaceAddress } : undefined,
    };
  },
};

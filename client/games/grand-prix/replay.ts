import { circuitOf, trackOf } from '../../../games/car-race/circuit.ts';
import { carsBetween } from '../../../games/car-race/replay/between.ts';
import type { GrandPrix } from '../../../games/grand-prix/race.ts';
import { formatLapTime } from '../../i18n/format.ts';
import type { ReplayLook } from '../../replay/look.ts';
import { t as raceWords } from '../car-race/strings.ts';
import { ghostRacePath } from './boards.ts';
import { t } from './strings.ts';
import { openGrandPrixView } from './view.ts';

export const look: ReplayLook<GrandPrix> = {
  draw({ root, signal, replay, nextFrame }) {
    const { start, claim } = replay;
    const people = claim.standings.filter(({ seat }) => !start.seats[seat]?.isBot);
    let followSeat = people.sort((a, b) => a.place - b.place)[0]?.seat ?? 0;
    const track = trackOf(circuitOf(start));
    const view = openGrandPrixView({
      root,
      signal,
      track,
      onFollow: (seat) => (followSeat = seat),
    });
    view?.onFrame(() => {
      const { before, after, share } = nextFrame();
      const cars = carsBetween(before.cars, after.cars, share);
      return {
        tick: after.tick - 1 + share,
        cars: cars.map((car) => ({ ...car, hasLeft: car.leftAs > 0 })),
        followSeat,
        isCrashBrief: true,
        laps: after.laps,
        closesAt: cars.some(({ finishMs }) => finishMs > 0) ? after.closesAt : undefined,
      };
    });
    return view !== undefined;
  },

  caption({ options, standings }) {
    const order = standings.toSorted((a, b) => a.place - b.place);
    const winningMs = order[0]?.scores.time;
    return {
      figures: [t.lapCount(Number(options.laps)), ...(winningMs ? [formatLapTime(winningMs)] : [])],
      details: order.map(({ place, scores: { time, lap } }) => {
        const bestLap = lap ? ` (${raceWords.fastestLap} ${formatLapTime(lap)})` : '';
        return [t.place(place), (time ? formatLapTime(time) : t.unfinished) + bestLap];
      }),
      fileName: `grand-prix-${options.track}`,
      link: {
        icon: 'ghost',
        label: raceWords.raceGhost,
        addressOf: (id) => ghostRacePath(id, options),
      },
    };
  },
};

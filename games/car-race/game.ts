import {
  defineGame,
  dropIn,
  itemAt,
  type MatchContext,
  oneOf,
  pad,
  randomSeed,
} from '../../engine/index.ts';
import { raceBotButtons, styleOfSeat } from './bot.ts';
import { isNpc } from './car.ts';
import { DRIVING_BUTTONS, RULES_VERSION, SEATS, TICKS_PER_SECOND } from './constants.ts';
import { applyEvent, createRace, type FinishedRun, nextFreeSeat, stepRace } from './race.ts';
import { readFormat1, renameInFormat1 } from './replay/format-1.ts';
import { checkStart } from './replay/plausible.ts';
import { summarise } from './replay/summary.ts';
import { DEFAULT_TRACK, TRACKS } from './tracks/index.ts';
import { type RaceWorld, scoresOf, trackOf } from './world.ts';

const otherTracks = TRACKS.filter((track) => track !== DEFAULT_TRACK);

function report(run: FinishedRun | undefined, match: MatchContext): void {
  if (run) match.endRun(run.seat, run.reason, scoresOf(run));
}

export default defineGame({
  name: 'car_race',
  version: RULES_VERSION,
  ticksPerSecond: TICKS_PER_SECOND,
  ticksPerPatch: 3,
  seats: { min: 1, max: SEATS },
  flow: dropIn(),
  input: { buttons: pad(DRIVING_BUTTONS) },
  options: { track: oneOf(DEFAULT_TRACK.id, ...otherTracks.map(({ id }) => id)) },
  boards: { distance: { better: 'higher' }, lap: { better: 'lower' } },

  setup(match): RaceWorld {
    const track = trackOf(match.options);
    const race = createRace(track, randomSeed(match));
    return Object.assign(race, { track: track.id, trackFingerprint: track.fingerprint });
  },
  step(world, inputs, match) {
    const track = trackOf(world);
    for (const { seat, buttons: before } of world.cars) {
      const { buttons } = itemAt(inputs, seat);
      if (buttons !== before) applyEvent(world, track, { type: 'buttons', seat, buttons });
    }
    for (const run of stepRace(world, track, match.version)) report(run, match);
  },
  onEvent(world, event, match) {
    if (event.type !== 'command') report(applyEvent(world, trackOf(world), event), match);
  },
  seatFor: (world) => nextFreeSeat(world),
  countNpcs: (world) => world.cars.filter(isNpc).length,
  bot: (world, seat) => ({
    buttons: raceBotButtons(itemAt(world.cars, seat), trackOf(world), styleOfSeat(seat)),
  }),
  replays: { checkStart, summarise, readFormat1, renameInFormat1 },
});

import {
  defineGame,
  dropIn,
  itemAt,
  type MatchContext,
  pad,
  randomSeed,
} from '../../engine/index.ts';
import { raceBotButtons, styleOfSeat } from './bot.ts';
import { isNpc } from './car.ts';
import { circuitOf, TRACK_OPTION, trackOf } from './circuit.ts';
import { DRIVING_BUTTONS, RULES_VERSION, SEATS, TICKS_PER_SECOND } from './constants.ts';
import { applyEvent, createRace, type FinishedRun, nextFreeSeat, stepRace } from './race.ts';
import { readFormat1, renameInFormat1 } from './replay/format-1.ts';
import { checkStart } from './replay/plausible.ts';
import { summarise } from './replay/summary.ts';
import { type RaceWorld, scoresOf } from './world.ts';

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
  options: { track: TRACK_OPTION },
  boards: { distance: { better: 'higher' }, lap: { better: 'lower' } },

  setup(match): RaceWorld {
    const circuit = circuitOf(match);
    return Object.assign(createRace(trackOf(circuit), randomSeed(match)), circuit);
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
  bot(world, seat) {
    const track = trackOf(world);
    const style = styleOfSeat(seat, track.width);
    return { buttons: raceBotButtons(itemAt(world.cars, seat), track, style) };
  },
  replays: { checkStart, summarise, readFormat1, renameInFormat1 },
});

import { defineGame, itemAt, oneOf, pad, series } from '../../engine/index.ts';
import { circuitOf, TRACK_OPTION, trackOf } from '../car-race/circuit.ts';
import { DRIVING_BUTTONS, SEATS, TICKS_PER_SECOND } from '../car-race/constants.ts';
import { followDriver } from '../car-race/driving.ts';
import { botButtons } from './bot/driver.ts';
import { BOT_NAMES } from './bot/levels.ts';
import { DEFAULT_LAPS, MAX_LAPS, POINTS, RACE_LIMIT_TICKS, RULES_VERSION } from './constants.ts';
import { formGrid, type GrandPrix, racerIn, retire, stepGrandPrix } from './race.ts';

const otherLaps = Array.from({ length: MAX_LAPS }, (_, index) => index + 1).filter(
  (laps) => laps !== DEFAULT_LAPS,
);

export default defineGame({
  name: 'grand_prix',
  version: RULES_VERSION,
  ticksPerSecond: TICKS_PER_SECOND,
  // Oftener than in the endless race: cars run closer, and a rival is a guess between patches.
  ticksPerPatch: 2,
  seats: { min: 1, max: SEATS, bots: true },
  flow: series({ changing: 'track', points: POINTS }),
  input: { buttons: pad(DRIVING_BUTTONS) },
  options: {
    track: TRACK_OPTION,
    laps: { ...oneOf<number>(DEFAULT_LAPS, ...otherLaps), sharesBoards: true },
    bots: { ...oneOf('medium', 'easy', 'hard', 'none'), sharesBoards: true },
  },
  boards: { lap: { better: 'lower' } },
  rated: true,

  setup(match): GrandPrix {
    const circuit = circuitOf(match);
    const { laps, bots } = match.options;
    const cars = formGrid(trackOf(circuit), match.seats, match);
    return { ...circuit, tick: 0, laps, bots, cars, markTicks: [], closesAt: RACE_LIMIT_TICKS };
  },
  step(race, inputs, match) {
    for (const car of race.cars) car.buttons = car.parked ? 0 : itemAt(inputs, car.seat).buttons;
    if (!stepGrandPrix(race)) return;
    match.endRound({
      places: match.seats.map((taken, seat) => (taken ? racerIn(race, seat).place : 0)),
    });
  },
  onEvent(race, event) {
    const car = racerIn(race, event.seat);
    if (event.type === 'leave') retire(race, car);
    else followDriver(car, event);
  },
  placeOf: (race, seat) => racerIn(race, seat).place,
  scores(race, seat) {
    const { laps, bestLapMs: lap, finishMs: time } = racerIn(race, seat);
    return { laps, ...(lap > 0 && { lap }), ...(time > 0 && { time }) };
  },
  botName: (seat, { bots }) => (bots === 'none' ? null : itemAt(BOT_NAMES, seat)),
  bot: (race, seat) => ({
    buttons: botButtons(racerIn(race, seat), race.cars, trackOf(race), race.bots),
  }),
});

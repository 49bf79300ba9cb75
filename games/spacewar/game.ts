import { defineGame, duel, itemAt, pad } from '../../engine/index.ts';
import { BOT_THINKS_EVERY_TICKS, spacewarBotButtons } from './bot.ts';
import { SIDES } from './constants.ts';
import { bySide, createMatch, stepMatch } from './match.ts';

export default defineGame({
  name: 'spacewar',
  version: 1,
  ticksPerSecond: 60,
  ticksPerPatch: 5,
  ticksPerBotLook: BOT_THINKS_EVERY_TICKS,
  seats: { min: 2, max: 2, bots: true },
  flow: duel(),
  input: { buttons: pad() },
  rated: true,

  setup: () => createMatch(),
  step(world, inputs, match) {
    const winner = stepMatch(
      world,
      bySide((side) => itemAt(inputs, SIDES.indexOf(side)).buttons),
    );
    if (winner) match.endRound({ places: SIDES.map((side) => (side === winner ? 1 : 2)) });
  },
  scores: (world, seat) => ({ points: world.ships[itemAt(SIDES, seat)].score }),
  bot: (world, seat, mind) => ({ buttons: spacewarBotButtons(world, itemAt(SIDES, seat), mind) }),
});

import { defineGame, duel, itemAt, pad, randomSeed } from '../../engine/index.ts';
import { paddleBotButtons } from './bot.ts';
import { createMatch, PADDLE_BUTTONS, SIDES, stepMatch, winnerOf } from './match.ts';

export default defineGame({
  name: 'paddle_duel',
  version: 1,
  ticksPerSecond: 60,
  // Only the score and a checksum are patched: clients work out the rest from the inputs.
  ticksPerPatch: 60,
  seats: { min: 2, max: 2, bots: true },
  flow: duel(),
  input: { buttons: pad(PADDLE_BUTTONS) },
  rated: true,

  setup: (match) => createMatch(randomSeed(match)),
  step(world, inputs, match) {
    stepMatch(world, { left: itemAt(inputs, 0).buttons, right: itemAt(inputs, 1).buttons });
    const winner = winnerOf(world);
    if (winner) match.endRound({ places: SIDES.map((side) => (side === winner ? 1 : 2)) });
  },
  scores: (world, seat) => ({ points: world[itemAt(SIDES, seat)].score }),
  bot: (world, seat, mind) => ({ buttons: paddleBotButtons(world, itemAt(SIDES, seat), mind) }),
});

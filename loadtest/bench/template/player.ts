import { randomInt } from 'node:crypto';
import type { Game } from '../../../engine/game.ts';
import { cos, sin, TURN } from '../../../engine/maths.ts';
import type { Player } from '../../bots/seat.ts';
import { sharingPatches } from '../shortcuts.ts';
import { INPUTS_PER_SECOND } from '../workload.ts';

const DIRECTIONS = 4;

/** It rolls in small circles until the ring has shrunk past it, which takes no look at the state. */
export function circlingPlayer(game: Game, State: Player['State']): Player {
  return sharingPatches({
    State,
    inputBytes: game.input.bytes,
    play(seat) {
      let turns = randomInt(DIRECTIONS);
      seat.every(1000 / INPUTS_PER_SECOND, () => {
        const angle = (turns++ * TURN) / DIRECTIONS;
        seat.held = game.input.pack({ move: { x: cos(angle), y: sin(angle) } });
        seat.sendButtons();
        seat.tally.traffic.looks++;
        if ((seat.state as { phase?: string }).phase === 'playing')
          seat.tally.traffic.looksInMotion++;
      });
    },
  });
}

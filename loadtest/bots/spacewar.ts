import { spacewarBotButtons } from '../../games/spacewar/bot.ts';
import { readMatch, sideOfSession, SpacewarState } from '../../schema/spacewar.ts';
import { keepDuelling } from './duel.ts';
import type { Player } from './seat.ts';

export const pilot: Player<SpacewarState> = {
  State: SpacewarState,
  play(seat) {
    keepDuelling(seat);
    seat.onState((state) => {
      const side = sideOfSession(state, seat.room.sessionId);
      const isFlying = state.phase === 'playing' && !state.paused && state.deathAt === 0;
      if (!side || !isFlying) return seat.shown(undefined);
      const match = readMatch(state);
      seat.shown(match.ships[side].buttons);
      seat.hold(spacewarBotButtons(match, side, seat.luck));
    });
  },
};

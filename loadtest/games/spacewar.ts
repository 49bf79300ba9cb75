import { Button } from '../../engine/buttons.ts';
import { spacewarBotButtons } from '../../games/spacewar/bot.ts';
import { readMatch, sideOfSession, SpacewarState } from '../../schema/spacewar.ts';
import { keepDuelling } from '../bots/duel.ts';
import type { Player } from '../bots/seat.ts';

/** The game's own bot seldom shoots. People hold the trigger, and shots are much of the traffic. */
const BURST_TICKS = 60;
const BURST_PERIOD_TICKS = 120;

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
      const burst = match.tick % BURST_PERIOD_TICKS < BURST_TICKS ? Button.FIRE : 0;
      seat.hold(spacewarBotButtons(match, side, seat.mind) | burst);
    });
  },
};

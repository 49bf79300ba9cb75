import { walkerBotButtons } from '../../games/move-test/bot.ts';
import { MoveTestState } from '../../schema/move-test.ts';
import type { Player } from './seat.ts';

export const walker: Player<MoveTestState> = {
  State: MoveTestState,
  play(seat) {
    seat.onState(({ walkers }) => {
      seat.shown(walkers.get(seat.room.sessionId)?.buttons);
      seat.hold(walkerBotButtons(seat.held, seat.luck));
    });
  },
};

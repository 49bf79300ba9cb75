import { itemAt } from '../../engine/item-at.ts';
import { type DeclaredState, type DeclaredWire, seatOfSession } from '../../schema/declared.ts';
import type { DuelState } from '../../schema/duel.ts';
import { keepDuelling } from './duel.ts';
import type { Player, Seat } from './seat.ts';

/** Plays any game that declares its state, by asking the game's own bot on each patch. */
export function declaredPlayer<World>(wire: DeclaredWire<World>): Player<DeclaredState> {
  const { game } = wire;
  return {
    State: wire.State,
    play(seat) {
      if (game.flow.kind === 'rounds') keepDuelling(seat as unknown as Seat<DuelState>);
      else {
        seat.room.onMessage('match_over', () => {
          seat.tally.finishes++;
          seat.send('ready');
        });
      }
      seat.onState((state) => {
        const own = seatOfSession(state, seat.room.sessionId);
        const isMoving = (state.phase ?? 'playing') === 'playing' && !state.paused;
        if (own === undefined || !isMoving) return seat.shown(undefined);
        const { world, held } = wire.read(state);
        seat.shown(itemAt(held, own));
        seat.hold(game.input.pack(game.bot(world, own, seat.mind)));
      });
    },
    inputBytes: game.input.bytes,
  };
}

import { type MoveTestState, moveTestWire } from '../../../schema/move-test.ts';
import { DeclaredModel } from '../../net/declared-model.ts';
import type { Session } from '../../net/session.ts';

/** Its `frame().world` holds the walkers as this player should see them now. */
export function predictWalkers(session: Session<MoveTestState>) {
  const model = new DeclaredModel(session, moveTestWire);
  return {
    dispose: () => model.dispose(),
    frame() {
      const { world, ownSeat } = model.frame();
      const keyOf = (seat: number) => (seat === ownSeat ? session.sessionId : String(seat));
      return {
        world: new Map(
          world.walkers.flatMap((walker, seat) => (walker ? [[keyOf(seat), walker] as const] : [])),
        ),
      };
    },
  };
}

import { GRID_STEPS, stepWalker, type Walker } from '../../../games/move-test/walker.ts';
import type { MoveTestState } from '../../../schema/move-test.ts';
import { Predictor } from '../../net/predictor.ts';
import type { Session } from '../../net/session.ts';

/** By session id. */
export type Walkers = Map<string, Walker & { name: string; buttons: number }>;

/** From 0 to `GRID_STEPS`, and one more step to come round. */
const AXIS = { period: GRID_STEPS + 1 };

/** Its `frame().world` holds the walkers as this player should see them now. */
export function predictWalkers(session: Session<MoveTestState>) {
  return new Predictor<MoveTestState, Walkers, 'x' | 'y'>(session, {
    read: (state) => new Map([...state.walkers].map(([id, walker]) => [id, walker.toJSON()])),
    copy: (walkers) => structuredClone(walkers),
    step(walkers, _tick, ownButtons) {
      for (const [id, walker] of walkers) {
        stepWalker(walker, id === session.sessionId ? ownButtons : walker.buttons);
      }
    },
    bodies: (walkers) => walkers,
    ownKey: () => session.sessionId,
    axes: { x: AXIS, y: AXIS },
    jumpUnits: 20,
  });
}

import type { Occupant } from '../../engine/seats.ts';
import type { Simulation } from '../../engine/simulation.ts';
import { type DeclaredState, type DeclaredWire, seatOfSession } from '../../schema/declared.ts';
import { bodyKey, declaredBodies } from './declared-bodies.ts';
import { type PredictedSession, Predictor } from './predictor.ts';

export interface DeclaredFrame<World> {
  /** The room's, with its fraction. */
  tick: number;
  /** Its smooth fields are for this moment, and may lie a little outside their ranges. */
  world: World;
  seats: readonly (Occupant | null)[];
  /** Undefined for a spectator. */
  ownSeat: number | undefined;
}

interface Prediction<World> {
  simulation: Simulation<World>;
  ownSeat: number | undefined;
  /** The world moves on the ticks after this one, which is Infinity while it is held. */
  heldUntil: number;
}

function heldUntil({ phase, paused, startsAt }: DeclaredState): number {
  const isHeld = paused || phase === 'waiting' || phase === 'over';
  return isHeld ? Infinity : (startsAt ?? 0);
}

/** A game that declares its state, as this player should see it now. It needs no code of its own. */
export class DeclaredModel<World> {
  private readonly predictor: Predictor<DeclaredState, Prediction<World>, string>;

  constructor(
    session: PredictedSession<DeclaredState> & { sessionId: string },
    wire: DeclaredWire<World>,
  ) {
    const { state, flow } = wire.game;
    const moving = declaredBodies<World>(state);
    const [bySeat = ''] =
      Object.entries(state).find(([, part]) => 'keyedBy' in part && part.keyedBy !== 'id') ?? [];
    this.predictor = new Predictor<DeclaredState, Prediction<World>, string>(session, {
      ...moving,
      bodies: ({ simulation }) => moving.bodies(simulation.world),
      ownKey: ({ ownSeat }) => (ownSeat === undefined ? undefined : bodyKey(bySeat, ownSeat)),
      copy: (prediction) => ({ ...prediction, simulation: prediction.simulation.copy() }),
      read: (patch) => ({
        simulation: wire.read(patch),
        ownSeat: seatOfSession(patch, session.sessionId),
        heldUntil: heldUntil(patch),
      }),
      step(prediction, tick, input) {
        const { simulation, ownSeat: seat } = prediction;
        if (tick <= prediction.heldUntil) return;
        if (seat !== undefined) simulation.apply({ type: 'input', seat, input });
        simulation.step();
        // What follows the end of a round is the server's to say.
        const hasEnded = simulation.outcomes.length > 0 || simulation.tally.breakTicks > 0;
        if (flow.kind === 'rounds' && hasEnded) prediction.heldUntil = Infinity;
      },
    });
  }

  frame(): DeclaredFrame<World> {
    const { tick, world: prediction } = this.predictor.frame();
    const { world, seats } = prediction.simulation;
    return { tick, world, seats, ownSeat: prediction.ownSeat };
  }

  dispose(): void {
    this.predictor.dispose();
  }
}

import type { Phase } from '../../engine/flows/flow.ts';
import type { GameFacts } from '../../engine/facts.ts';
import type { Simulation } from '../../engine/simulation.ts';
import {
  type DeclaredState,
  type DeclaredWire,
  readChoices,
  seatOfSession,
} from '../../schema/declared.ts';
import { bodyKey, declaredBodies } from './declared-bodies.ts';
import type { Frame, Seat } from './frame.ts';
import { type PredictedSession, Predictor } from './predictor.ts';

interface Prediction<World> {
  simulation: Simulation<World>;
  /** As the server last said: a prediction wins no round. */
  seats: (Seat | null)[];
  ownSeat: number | undefined;
  /** The world moves on the ticks after this one, which is Infinity while it is held. */
  heldUntil: number;
}

function heldUntil({ phase, paused, startsAt }: DeclaredState): number {
  const isHeld = paused || phase === 'waiting' || phase === 'over';
  return isHeld ? Infinity : (startsAt ?? 0);
}

function readSeats(state: DeclaredState, { seats, commands }: GameFacts): (Seat | null)[] {
  return Array.from({ length: seats.max }, (_, seat) => {
    const wire = state.seats.get(String(seat));
    if (!wire?.place) return null;
    const { name, bot: isBot, away, score: wins, place } = wire;
    return { name, isBot, away, commands: readChoices(wire.commands, commands), wins, place };
  });
}

/** A game that declares its state, as this player should see it now. It needs no code of its own. */
export class DeclaredModel<World> {
  private readonly predictor: Predictor<DeclaredState, Prediction<World>, string>;

  constructor(
    private readonly session: PredictedSession<DeclaredState> & { sessionId: string },
    private readonly wire: DeclaredWire<World>,
  ) {
    const { state } = wire.game;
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
        seats: readSeats(patch, wire.game),
        ownSeat: seatOfSession(patch, session.sessionId),
        heldUntil: heldUntil(patch),
      }),
      step({ simulation, ownSeat: seat, heldUntil }, tick, input) {
        // What follows the end of a round is the server's to say.
        if (tick <= heldUntil || simulation.isRoundOver) return;
        if (seat !== undefined) simulation.apply({ type: 'input', seat, input });
        simulation.step();
      },
    });
  }

  frame(): Frame<World> {
    const { tick, world: prediction } = this.predictor.frame();
    const { simulation, seats, ownSeat, heldUntil } = prediction;
    const { phase = 'playing', paused: isPaused = false } = this.session.state;
    const ticksLeft = Number.isFinite(heldUntil) ? Math.max(0, heldUntil - tick) : 0;
    return {
      world: simulation.world,
      seats,
      ownSeat,
      options: simulation.options,
      phase: phase as Phase,
      isPaused,
      countdownSeconds: (ticksLeft * this.wire.game.tickMs) / 1000,
      tick,
    };
  }

  dispose(): void {
    this.predictor.dispose();
  }
}

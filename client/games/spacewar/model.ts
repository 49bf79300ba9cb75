import { Button } from '../../../engine/buttons.ts';
import type { Side } from '../../../games/spacewar/constants.ts';
import { bySide, copyMatch, type Match, moveMatch } from '../../../games/spacewar/match.ts';
import { readMatch, sideOfSession, type SpacewarState } from '../../../schema/spacewar.ts';
import {
  type PredictedSession,
  type PredictionRules,
  Predictor,
  type PredictorOptions,
} from '../../net/predictor.ts';
import { type PoseField, SHIP_BODIES } from './model/bodies.ts';

interface SpacewarWorld {
  match: Match;
  /** Undefined for a spectator. */
  ownSide: Side | undefined;
  /** The match moves on the ticks after this one, which is Infinity while it is held. */
  heldUntil: number;
}

export interface SpacewarFrame extends Omit<SpacewarWorld, 'heldUntil'> {
  /** The room's, with its fraction. The ships' poses are for this moment. */
  tick: number;
  /** The same moment as a tick of the round, for `beamOf`. */
  roundTick: number;
  isMoving: boolean;
}

function spacewarRules(
  sessionId: string,
): PredictionRules<SpacewarState, SpacewarWorld, PoseField> {
  return {
    ...SHIP_BODIES,
    bodies: ({ match }) => SHIP_BODIES.bodies(match),
    ownKey: ({ ownSide }) => ownSide,
    copy: (world) => ({ ...world, match: copyMatch(world.match) }),
    read(state) {
      const isOn = !state.paused && (state.phase === 'countdown' || state.phase === 'playing');
      return {
        match: readMatch(state),
        ownSide: sideOfSession(state, sessionId),
        heldUntil: isOn ? state.startsAt : Infinity,
      };
    },
    step({ match, ownSide, heldUntil }, tick, buttons) {
      if (tick <= heldUntil) return;
      // A rival's shots are never guessed: each one that is drawn can kill.
      const guess = (side: Side) => match.ships[side].buttons & ~Button.FIRE;
      const held = bySide((side) => (side === ownSide ? buttons : guess(side)));
      moveMatch(match, held);
    },
  };
}

/** The duel as this player should see it now. Deaths and points come from the server alone. */
export class SpacewarModel {
  private readonly predictor: Predictor<SpacewarState, SpacewarWorld, PoseField>;

  constructor(
    session: PredictedSession<SpacewarState> & { sessionId: string },
    options?: PredictorOptions,
  ) {
    this.predictor = new Predictor(session, spacewarRules(session.sessionId), options);
  }

  frame(): SpacewarFrame {
    const { tick, world } = this.predictor.frame();
    const { match, ownSide, heldUntil } = world;
    const isMoving = tick > heldUntil;
    const roundTick = isMoving ? match.tick - (Math.ceil(tick) - tick) : match.tick;
    return { tick, roundTick, isMoving, match, ownSide };
  }

  dispose(): void {
    this.predictor.dispose();
  }
}

import { itemAt } from '../../../engine/item-at.ts';
import { modulo } from '../../../engine/maths.ts';
import type { Track } from '../../../games/car-race/track.ts';
import { DEFAULT_TRACK } from '../../../games/car-race/tracks/index.ts';
import game from '../../../games/grand-prix/game.ts';
import { racerOnGrid } from '../../../games/grand-prix/racer.ts';
import type { GrandPrixState, ShownRacer } from '../../../schema/grand-prix.ts';
import type { Session } from '../../net/session.ts';
import { childLifetime, onAbort } from '../../ui/lifetime.ts';
import { onSideways } from '../car-race/follow-keys.ts';
import { GhostRace } from '../car-race/ghost.ts';
import { watchRecords } from '../car-race/records.ts';
import type { GameContext, MountGame } from '../game-client.ts';
import { LAP_BOARD } from './boards.ts';
import { type GrandPrixFrame, redLightsAt } from './frame.ts';
import { GrandPrixModel } from './model.ts';
import { showPanels } from './panels/index.ts';
import { openGrandPrixView } from './view.ts';

type Context = GameContext & { session: Session<GrandPrixState> };

/** The camera needs a car, also on a grid that has none. */
const standIn = (track: Track): ShownRacer => ({
  ...racerOnGrid(track, 0, 0),
  parked: true,
  hasLeft: false,
});

/** Draws the room's races until its circuit changes, and then calls `onMoved`. False without WebGL. */
function showCircuit(context: Context, model: GrandPrixModel, onMoved: () => void): boolean {
  const { session, root, signal, query, onDrawn } = context;
  const { track } = model.frame();
  /** The car that was picked to watch. Without one: the player's own, or else a person's. */
  let picked: number | undefined;
  let shown: GrandPrixFrame | undefined;
  const view = openGrandPrixView({
    root,
    signal,
    track,
    onDrawn,
    onFollow: (seat) => (picked = seat),
  });
  if (!view) return false;

  const { holders, refresh } = watchRecords({ lap: LAP_BOARD }, { track: track.id }, signal);
  onAbort(signal, session.onMessage('match_over', refresh));
  const isLinkedCircuit = track.id === (query.get('track') ?? DEFAULT_TRACK.id);
  const ghost = new GhostRace(game, track, signal, isLinkedCircuit ? query.get('ghost') : null);
  view.gauges.append(ghost.element);

  onSideways(signal, (by) => {
    if (!shown || !view.canFollow || by === 0) return;
    const { cars, followSeat } = shown;
    const index = cars.findIndex(({ seat }) => seat === followSeat);
    picked = itemAt(cars, modulo(index + by, cars.length)).seat;
  });

  view.onFrame(() => {
    const { state } = session;
    const { tick: roomTick, ownSeat, startsAt, ...predicted } = model.frame();
    const hasMoved = predicted.track !== track;
    // Not within the frame that this scene is drawing.
    if (hasMoved) queueMicrotask(onMoved);
    const cars = predicted.cars.length > 0 && !hasMoved ? predicted.cars : [standIn(track)];
    const own = cars.find(({ seat }) => seat === ownSeat);
    view.canFollow = !own || own.parked;
    if (!view.canFollow) picked = undefined;
    const followed =
      cars.find(({ seat }) => seat === picked) ??
      own ??
      cars.find((car) => !car.isBot && !car.away && !car.hasLeft) ??
      itemAt(cars, 0);
    // Between two races, the clocks stand still.
    const stillTick = state.phase === 'over' ? Math.max(0, shown?.tick ?? 0) : -Infinity;
    const tick = startsAt === undefined ? stillTick : roomTick - startsAt;
    return (shown = {
      tick: Number.isFinite(tick) ? tick : -1,
      cars,
      followSeat: followed.seat,
      ownSeat,
      ghost: ghost.follow(own?.parked ? undefined : own, Math.max(0, tick), holders.lap),
      records: { lapMs: holders.lap?.score },
      isCrashBrief: true,
      redLights: redLightsAt(tick),
      laps: state.laps,
      closesAt: state.closesAt > 0 ? state.closesAt - state.startsAt : undefined,
    });
  });
  return true;
}

export const mount: MountGame = (given) => {
  const context = given as Context;
  const model = new GrandPrixModel(context.session);
  onAbort(context.signal, () => model.dispose());

  let scene: AbortController | undefined;
  function showScene(): boolean {
    scene?.abort();
    const { signal } = (scene = childLifetime(context.signal));
    return showCircuit({ ...context, signal }, model, () => signal.aborted || showScene());
  }
  if (showScene()) showPanels(context);
};

import { isNpc } from '../../../games/car-race/car.ts';
import { SEATS } from '../../../games/car-race/constants.ts';
import game from '../../../games/car-race/game.ts';
import { modulo } from '../../../engine/maths.ts';
import type { CarRaceMessages, CarRaceState } from '../../../schema/car-race.ts';
import type { Session } from '../../net/session.ts';
import { onAbort } from '../../ui/lifetime.ts';
import type { MountGame } from '../game-client.ts';
import { guideBetweenRuns } from './between-runs.ts';
import { DISTANCE_BOARD, LAP_BOARD } from './boards.ts';
import { onSideways } from './follow-keys.ts';
import { GhostRace } from './ghost.ts';
import { RaceModel } from './model.ts';
import { Odometers } from './odometers.ts';
import { watchRecords } from './records.ts';
import { runReadouts } from './run-readouts.ts';
import { openRaceView } from './view.ts';

export const mount: MountGame = (context) => {
  const { root, signal, query, onDrawn } = context;
  const session = context.session as Session<CarRaceState, CarRaceMessages>;
  const model = new RaceModel(session);
  onAbort(signal, () => model.dispose());
  const { track } = model;

  let followSeat = model.frame().cars.find((car) => !isNpc(car))?.seat ?? 0;
  const followOn = (by: number) => (followSeat = modulo(followSeat + by, SEATS));
  const onFollow = (seat: number) => (followSeat = seat);
  const view = openRaceView({ root, signal, track, readouts: runReadouts(), onFollow, onDrawn });
  if (!view) return;

  const variant = { track: track.id };
  const raceAgain = () => session.send('ready');
  onSideways(signal, followOn);
  if (!session.spectating) {
    guideBetweenRuns(session, { root, signal, raceAgain, variant, followNext: () => followOn(1) });
  }

  const { holders, refresh } = watchRecords(
    { distance: DISTANCE_BOARD, lap: LAP_BOARD },
    variant,
    signal,
  );
  for (const type of ['run_over', 'run_saved'] as const) {
    onAbort(signal, session.onMessage(type, refresh));
  }
  const ghost = new GhostRace(game, track, signal, session.spectating ? null : query.get('ghost'));
  view.gauges.append(ghost.element);

  const odometers = new Odometers();
  view.onFrame(() => {
    const { tick, cars, ownSeat } = model.frame();
    followSeat = ownSeat ?? followSeat;
    view.canFollow = ownSeat === undefined;
    return {
      tick,
      cars: odometers.roll(cars, tick),
      followSeat,
      ownSeat,
      ghost: ghost.follow(
        cars.find((car) => car.seat === ownSeat),
        tick,
        holders.lap,
      ),
      records: { lapMs: holders.lap?.score, metres: holders.distance?.score },
    };
  });
};

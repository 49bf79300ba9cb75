import type { CarRaceState } from '../../../schema/car-race.ts';
import type { RunResult } from '../../../schema/messages.ts';
import type { Session } from '../../net/session.ts';
import { onAbort } from '../../ui/lifetime.ts';
import type { Panel } from '../../ui/panel.ts';
import { type AfterRun, showGameOver, showWatching } from './game-over.ts';

/** Whenever a player has no car, shows the result or else a way back into the race. */
export function guideBetweenRuns(session: Session<CarRaceState>, afterRun: AfterRun): void {
  let panel: Panel | undefined;
  /** The result on show, while it may yet be saved. */
  let unsaved: { result: RunResult; panel: Panel } | undefined;
  let runStart: number | undefined;

  function showResult(result: RunResult) {
    panel?.close();
    panel = showGameOver(result, afterRun);
    unsaved = result.pending ? { result, panel } : undefined;
  }

  function followState(state: CarRaceState) {
    const own = [...state.cars.values()].find((car) => car.sessionId === session.sessionId);
    // The result can come before the patch that takes the car away, so only a new run closes it.
    if (own && own.startTick !== runStart) panel?.close();
    runStart = own?.startTick;
    if (!own && (!panel || panel.signal.aborted)) panel = showWatching(afterRun);
  }

  followState(session.state);
  const subscriptions = [
    session.onState(followState),
    session.onMessage('run_over', showResult),
    session.onMessage('run_saved', (result) => {
      if (unsaved?.result.score === result.score && !unsaved.panel.signal.aborted)
        showResult(result);
    }),
  ];
  for (const unsubscribe of subscriptions) onAbort(afterRun.signal, unsubscribe);
}

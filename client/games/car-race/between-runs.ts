import type { CarRaceMessages, CarRaceState, RunResult } from '../../../schema/car-race.ts';
import type { Session } from '../../net/session.ts';
import { onAbort } from '../../ui/lifetime.ts';
import type { Panel } from '../../ui/panel.ts';
import { type AfterRun, showGameOver, showWatching } from './game-over.ts';

/** Whenever a player has no car, shows the result or else a way back into the race. */
export function guideBetweenRuns(
  session: Session<CarRaceState, CarRaceMessages>,
  afterRun: AfterRun,
): void {
  let open: { panel: Panel; result?: RunResult } | undefined;
  /** The latest, and whether its panel has been shown. It can come before the car has gone. */
  let last: { result: RunResult; isShown: boolean } | undefined;
  let runStart: number | undefined;

  function update() {
    const own = [...session.state.cars.values()].find((car) => car.sessionId === session.sessionId);
    if (own && own.startTick !== runStart) {
      open?.panel.close();
      last = undefined;
    }
    runStart = own?.startTick;
    if (own) return;
    if (last && !last.isShown) {
      open?.panel.close();
      open = { panel: showGameOver(last.result, afterRun), result: last.result };
      last.isShown = true;
    } else if (!open || open.panel.signal.aborted) open = { panel: showWatching(afterRun) };
  }

  /** The server repeats a result after a reconnection, and again once it is saved. */
  function receive(result: RunResult) {
    const isRepeat = last?.isShown && isSameResult(last.result, result);
    const onShow = open?.panel.signal.aborted ? undefined : open?.result;
    const hasNews = onShow?.pending && !result.pending;
    if (isRepeat && !hasNews) return;
    last = { result, isShown: false };
    update();
  }

  update();
  const subscriptions = [
    session.onState(update),
    session.onMessage('run_over', receive),
    session.onMessage('run_saved', (result) => {
      if (last && isSameResult(last.result, result)) receive(result);
    }),
  ];
  for (const unsubscribe of subscriptions) onAbort(afterRun.signal, unsubscribe);
}

const isSameResult = (a: RunResult, b: RunResult) => a.matchId === b.matchId && a.score === b.score;

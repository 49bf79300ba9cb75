import type { CarRaceMessages, RunResult } from '../../../schema/car-race.ts';
import type { Session } from '../../net/session.ts';
import type { GameEntry } from '../game-client.ts';

export const onSavedResult: GameEntry['onSavedResult'] = (session, take) => {
  function takeRun({ saved, score, bestLapMs, replayId, matchId }: RunResult) {
    if (!saved) return;
    take({
      place: 1,
      scores: { distance: score, ...(bestLapMs !== null && { lap: bestLapMs }) },
      replayId: replayId ?? matchId,
    });
  }
  const race = session as Session<{ tick: number }, CarRaceMessages>;
  return [race.onMessage('run_over', takeRun), race.onMessage('run_saved', takeRun)];
};

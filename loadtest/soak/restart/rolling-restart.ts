import { setTimeout as sleep } from 'node:timers/promises';
import { errorsOf } from '../../support/server-process.ts';
import { figure } from '../../support/table.ts';
import { type Findings, none } from '../checks.ts';
import { storedRuns } from '../stored-runs.ts';
import { auditRuns } from './audit.ts';
import { startLocalFleet } from './local-fleet.ts';
import { Racers } from './racers.ts';

/** Before each stop, for racers to be on the road again. */
const RACING_MS = 5000;
/** Short, so that runs which cannot move are mostly still going on when their process stops. */
const FLAGS = ['--drain-seconds', '3'];

export interface RestartSettings {
  processes: number;
  racers: number;
  /** The `cli.js` of another build, for the processes that are replaced. */
  upgradeFrom?: URL;
}

/** Restarts each process of a fleet in turn under racers, and then stops them all. */
export async function rollingRestart(settings: RestartSettings): Promise<Findings> {
  const fleet = await startLocalFleet(settings.processes, FLAGS, settings.upgradeFrom);
  const originals = [...fleet.started];
  const racers = new Racers(originals.map(({ url }) => url));
  await racers.add(settings.racers);
  for (const [index, server] of originals.entries()) {
    await sleep(RACING_MS);
    console.error(`Restarting process ${index + 1} of ${originals.length}…`);
    await fleet.replace(server);
  }
  await sleep(RACING_MS);
  const [, exitCodes] = await Promise.all([racers.finish(), fleet.stop()]);

  const stored = storedRuns(fleet.data);
  const { checks, details } = auditRuns(racers.stays, stored);
  const errors = fleet.started.flatMap(errorsOf);
  return {
    summary:
      `A rolling restart of ${settings.processes} processes under ${figure(settings.racers)} racers. ` +
      `Runs stored: ${figure(stored.length)}. Joins tried again: ${figure(racers.retries)}.`,
    checks: [
      ...checks,
      none('exit codes other than 0', exitCodes.filter((code) => code !== 0).length),
      none('errors in the logs', errors.length),
    ],
    details: [...details, ...errors],
  };
}

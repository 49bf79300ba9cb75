import { setTimeout as sleep } from 'node:timers/promises';
import { cli } from '@colyseus/loadtest';
import { Crowd, type Measurement } from './bots/crowd.ts';
import { gameFlag, loadCommand, type LoadFlags, type Playable } from './flags.ts';
import { botsFor, checkReachable } from './load-test.ts';
import { figure } from './support/table.ts';

const DEFAULT_SECONDS = 600;
const SUMMARY_MS = 5000;

/** The bots under the live panel of @colyseus/loadtest. It takes over the process. */
export async function runPanel(playable: Playable): Promise<never> {
  const command = loadCommand('npm run loadtest --', DEFAULT_SECONDS)
    .addOption(gameFlag(playable.games))
    .description('Plays a game with bots under a live panel. Press q to stop.')
    .parse();
  const flags = command.opts<LoadFlags>();
  await checkReachable(flags.endpoint).catch((error: Error) =>
    command.error(`error: ${error.message}`),
  );

  const { settings, way } = await botsFor(flags, playable).catch((error: Error) =>
    command.error(`error: ${error.message}`),
  );
  const crowd = new Crowd(settings);

  // The panel takes its settings from the command line alone, and has other defaults.
  const { endpoint, room, numClients, joinRate } = flags;
  const panelFlags = Object.entries({
    endpoint,
    room: room.name,
    numClients,
    delay: 1000 / joinRate,
  });
  process.argv.splice(2, Infinity, ...panelFlags.map(([name, value]) => `--${name}=${value}`));
  cli(async () => {
    const refusal = await crowd.add(way);
    // The panel counts what is thrown as a failure, and would print a stack trace with an Error.
    // eslint-disable-next-line @typescript-eslint/only-throw-error
    if (refusal) throw refusal.message;
  });

  // The panel's own way out drops the sockets, and the server would keep the seats for a while.
  const exit = process.exit.bind(process);
  process.exit = ((code) => void crowd.leave().then(() => exit(code))) as typeof process.exit;
  setTimeout(() => process.exit(0), flags.duration * 1000);

  for (;;) console.log(summaryOf(await crowd.measure(() => sleep(SUMMARY_MS))));
}

function summaryOf(seen: Measurement): string {
  const { playing, tickRate, inputToStateMs, bytesPerSecond, generatorBusy } = seen;
  const parts = [
    `${playing} bots`,
    `${figure(tickRate.median, 1)} Hz`,
    `input p95 ${figure(inputToStateMs.p95)} ms`,
    `${figure(bytesPerSecond)} B/s`,
    `busy ${figure(100 * generatorBusy)} %`,
  ];
  return parts.join(', ');
}

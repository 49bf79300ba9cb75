// `npm run loadtest`: the bots under the live panel of @colyseus/loadtest.
import { setTimeout as sleep } from 'node:timers/promises';
import { cli } from '@colyseus/loadtest';
import { Crowd } from './bots/crowd.ts';
import { loadCommand, type LoadFlags } from './flags.ts';
import { botsFor, checkReachable } from './load-test.ts';
import { figure } from './support/table.ts';

const DEFAULT_SECONDS = 600;
const SUMMARY_MS = 5000;

const command = loadCommand('npm run loadtest --', DEFAULT_SECONDS)
  .description('Plays a game with bots under a live panel. Press q to stop.')
  .parse();
const flags = command.opts<LoadFlags>();
await checkReachable(flags.endpoint).catch((error: Error) =>
  command.error(`error: ${error.message}`),
);

const { settings, way } = botsFor(flags);
const crowd = new Crowd(settings);

// The panel takes its settings from the command line alone, and has other defaults.
const { endpoint, room, numClients, joinRate } = flags;
const panelFlags = Object.entries({ endpoint, room, numClients, delay: 1000 / joinRate });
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

for (;;) {
  const { playing, tickRate, inputToStateMs, bytesPerSecond, generatorBusy } = await crowd.measure(
    () => sleep(SUMMARY_MS),
  );
  const parts = [
    `${playing} bots`,
    `${figure(tickRate.median, 1)} Hz`,
    `input p95 ${figure(inputToStateMs.p95)} ms`,
    `${figure(bytesPerSecond)} B/s`,
    `busy ${figure(100 * generatorBusy)} %`,
  ];
  console.log(parts.join(', '));
}

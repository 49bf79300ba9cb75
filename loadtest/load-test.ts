import { setTimeout as sleep } from 'node:timers/promises';
import type { BotSettings, Way } from './bots/bot.ts';
import { Crowd } from './bots/crowd.ts';
import type { LoadFlags, Playable } from './flags.ts';
import { buildReport, type Report } from './report.ts';

const GREETING_SECONDS = 5;
const PROGRESS_MS = 2000;

/** Rejects with one clear line if no Coinop server answers there. */
export async function checkReachable(endpoint: string): Promise<void> {
  const signal = AbortSignal.timeout(GREETING_SECONDS * 1000);
  const response = await fetch(`${endpoint}/healthz`, { signal }).catch((error: Error) => {
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    const why = signal.aborted ? `no answer in ${GREETING_SECONDS} s` : message || code;
    throw new Error(`Cannot reach ${endpoint}: ${why}.`);
  });
  if (!response.ok) throw new Error(`${endpoint}/healthz answered ${response.status}.`);
}

export async function botsFor(
  flags: LoadFlags,
  playable: Playable,
): Promise<{ settings: Omit<BotSettings, 'tally'>; way: Way }> {
  const { endpoint, room, roomId, ranked, queue } = flags;
  if (queue && room.flow.kind !== 'rounds') {
    throw new Error(`${room.name} has no matches to queue for. Choose another game with --room.`);
  }
  const player = (await playable.loadPlayers())[room.name];
  if (!player) throw new Error(`There is no bot for ${room.name}.`);
  return {
    settings: { endpoint, game: room.name, player, options: { ranked } },
    way: queue ? 'queue' : roomId === undefined ? 'public' : { roomId },
  };
}

/** Progress goes to stderr. Ctrl-C ends the test early, with a report on what was seen. */
export async function runLoadTest(flags: LoadFlags, playable: Playable): Promise<Report> {
  await checkReachable(flags.endpoint);
  const { settings, way } = await botsFor(flags, playable);
  const crowd = new Crowd(settings);
  const interruption = new AbortController();
  const { signal } = interruption;
  process.once('SIGINT', () => interruption.abort());

  let stage = () => 'joining';
  const showProgress = () =>
    console.error(`${crowd.seats.length} of ${flags.numClients} bots playing, ${stage()}`);
  const progress = setInterval(showProgress, PROGRESS_MS);
  await crowd.grow(flags.numClients, flags.joinRate, way, signal);

  const { joins, refusals } = crowd.tally;
  const refused = refusals.list.reduce((sum, { count }) => sum + count, 0);
  const isAnyoneIn = joins > 0 || (flags.queue && refused < flags.numClients);
  const endMs = performance.now() + (isAnyoneIn ? flags.duration * 1000 : 0);
  stage = () => `${Math.round((endMs - performance.now()) / 1000)} s to go`;
  showProgress();
  const measurement = await crowd.measure(() =>
    sleep(Math.max(0, endMs - performance.now()), undefined, { signal }).catch(() => {}),
  );
  clearInterval(progress);
  const report = buildReport(flags, crowd.tally, measurement, signal.aborted);
  await crowd.leave();
  return report;
}

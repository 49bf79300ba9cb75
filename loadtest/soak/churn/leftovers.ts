import { setTimeout as sleep } from 'node:timers/promises';
import { RECONNECT_SECONDS } from '../../../schema/messages.ts';
import { readMetrics, sumOf } from '../../support/metrics.ts';
import type { ServerProcess } from '../../support/server-process.ts';

const GIVE_UP_SECONDS = RECONNECT_SECONDS + 15;
const POLL_MS = 1000;
/** Longer than the server keeps an idle HTTP connection, which has a socket and a timer. */
const IDLE_MS = 7000;

export type Leftovers = Awaited<ReturnType<typeof leftovers>>;

async function occupancy(server: ServerProcess) {
  const metrics = await readMetrics(server);
  return {
    listedRooms: sumOf(metrics, 'coinop_rooms'),
    seats: sumOf(metrics, 'coinop_players') + sumOf(metrics, 'coinop_spectators'),
    waitingScores: sumOf(metrics, 'coinop_scores_waiting'),
  };
}

/** What the server holds once everyone has gone and the seats kept for them have run out. */
export async function leftovers(server: ServerProcess) {
  const giveUpAtMs = performance.now() + GIVE_UP_SECONDS * 1000;
  let held = await occupancy(server);
  while (Object.values(held).some(Boolean) && performance.now() < giveUpAtMs) {
    await sleep(POLL_MS);
    held = await occupancy(server);
  }
  await sleep(IDLE_MS);
  return { ...held, ...(await server.ask('census')), liveBytes: await server.ask('liveBytes') };
}

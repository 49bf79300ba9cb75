// What one pass over a large pool costs, and what it does to the ticks beside it.
import { setTimeout as sleep } from 'node:timers/promises';
import { Ticker } from '../../rooms/ticker.ts';
import { MATCHES_PER_PASS } from '../../server/queue/pairer.ts';
import { Pool } from '../../server/queue/pool.ts';
import { median } from '../support/statistics.ts';
import { arrivalsOf, type Seats } from './simulation.ts';

const REPEATS = 15;
const FILLING_MS = 60_000;
/** The shortest of the arcade's games. */
export const TICK_MS = 1000 / 60;

/** Tickets that have come over the last minute, and of which none has been matched. */
function poolOf(count: number, seats: Seats, seed: number): Pool {
  const pool = new Pool(seats);
  const startMs = performance.now() - FILLING_MS;
  for (const { rating, size, sinceMs } of arrivalsOf(seed, count, count, seats)) {
    pool.add({
      id: '',
      owner: '',
      game: '',
      rated: true,
      seats,
      rating,
      size,
      playerIds: [],
      lastOpponents: [],
      waitedMs: 0,
      sinceMs: startMs + sinceMs,
    });
  }
  return pool;
}

async function passMs(pool: Pool): Promise<number> {
  await sleep(2 * TICK_MS);
  const startMs = performance.now();
  await pool.findMatches(MATCHES_PER_PASS);
  return performance.now() - startMs;
}

export async function measurePass(seats: Seats, seed: number) {
  const [small, large] = [poolOf(10_000, seats, seed), poolOf(100_000, seats, seed)];
  // A server's code is compiled long before its pool is this large.
  for (let repeat = 0; repeat < REPEATS; repeat++) await passMs(small);

  let worstLatenessMs = 0;
  const ticker = new Ticker(({ latenessMs }) => {
    worstLatenessMs = Math.max(worstLatenessMs, latenessMs);
  });
  const { stop: stopTicking } = ticker.every(TICK_MS, () => {});
  const [smallMs, largeMs]: [number[], number[]] = [[], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    smallMs.push(await passMs(small));
    largeMs.push(await passMs(large));
  }
  stopTicking();
  return { smallMs: median(smallMs), largeMs: median(largeMs), worstLatenessMs };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd } from '../bots/crowd.ts';
import { PLAYERS } from '../games/index.ts';
import type { Player } from '../bots/seat.ts';
import { growth, type Metrics, raceLatenessP99Ms, readMetrics, sumOf } from '../support/metrics.ts';
import { type ServerOptions, type ServerProcess, withServer } from '../support/server-process.ts';
import { bareLoad, benchRacer, botLoad, type Load, tutorialRacer } from './loads.ts';
import { SETTLE_SECONDS, WARM_UP_SECONDS } from './workload.ts';

/** The per-address guards do their counting, with a limit that the bots never reach. */
const COINOP: ServerOptions = { flags: ['--ip-limit', '1000000', '--max-rooms', '100000'] };
const DUELLISTS = 20;
const RACERS_BESIDE_JOINS = 350;

const racers = (url: URL, player: Player) => ({
  endpoint: url.href,
  game: 'car_race' as const,
  player,
  options: { ranked: true },
});

export const CONTENDERS = {
  coinop: {
    server: COINOP,
    load: (url: URL) => botLoad(racers(url, benchRacer(PLAYERS.car_race)), true),
    waitShare: 1,
  },
  tutorial: {
    server: { script: new URL('./tutorial-server.js', import.meta.url) },
    load: (url: URL) =>
      botLoad({ ...racers(url, benchRacer(tutorialRacer)), asksClock: false }, true),
    waitShare: 1,
  },
  bare: {
    server: { script: new URL('./bare-server.js', import.meta.url) },
    load: bareLoad,
    /** It has little to compile and no cars to get going. */
    waitShare: 0.2,
  },
};

export type Contender = keyof typeof CONTENDERS;

const wait = (seconds: number) => sleep(seconds * 1000);

async function using<Value>(load: Load, work: (load: Load) => Promise<Value>): Promise<Value> {
  try {
    return await work(load);
  } finally {
    await load.stop();
  }
}

/** What the players saw while `during` ran, and what it cost the server. */
async function observe(
  server: ServerProcess,
  load: Load,
  during: () => Promise<void>,
  hasMetrics = true,
) {
  const metrics = async (): Promise<Metrics> => (hasMetrics ? readMetrics(server) : new Map());
  const metricsBefore = await metrics();
  const before = await server.ask('usage');
  const seen = await load.measure(during);
  const after = await server.ask('usage');
  const counted = growth(metricsBefore, await metrics());
  const seconds = (after.atMs - before.atMs) / 1000;
  return {
    ...seen,
    seconds,
    cores: (after.cpuMicros - before.cpuMicros) / 1e6 / seconds,
    rssBytes: after.rssBytes,
    latenessP99Ms: raceLatenessP99Ms(counted),
    runsStored: hasMetrics ? sumOf(counted, 'coinop_score_writes_total', 'stored') : NaN,
  };
}

/** A fresh server, measured at each of these rising sizes. `profile` names a file to write. */
export function raceTrial(
  contender: Contender,
  sizes: number[],
  seconds: number,
  profile?: string,
) {
  const { server: options, load: loadFor, waitShare } = CONTENDERS[contender];
  return withServer(options, (server) =>
    using(loadFor(server.url), async (load) => {
      const idleLiveBytes = await server.ask('liveBytes');
      const idle = await server.ask('usage');
      const results = [];
      for (const count of sizes) {
        await load.growTo(count);
        await wait(waitShare * (count === sizes[0] ? WARM_UP_SECONDS : SETTLE_SECONDS));
        if (profile) await server.ask('startProfile');
        const seen = await observe(server, load, () => wait(seconds), contender === 'coinop');
        if (profile) await server.ask('saveProfile', profile);
        results.push({
          ...seen,
          contender,
          count,
          cpuMicrosPerRacer: (1e6 * seen.cores) / seen.playing,
          rssBytesPerRacer: (seen.rssBytes - idle.rssBytes) / seen.playing,
          liveBytesPerRacer: ((await server.ask('liveBytes')) - idleLiveBytes) / seen.playing,
        });
      }
      return results;
    }),
  );
}

export function duelTrial(seconds: number) {
  return withServer(COINOP, async ({ url }) => {
    const play = (game: keyof typeof PLAYERS) =>
      using(botLoad({ endpoint: url.href, game, player: PLAYERS[game] }), async (load) => {
        await load.growTo(DUELLISTS);
        await wait(SETTLE_SECONDS);
        return load.measure(() => wait(seconds));
      });
    const [spacewar, paddle] = await Promise.all([play('spacewar'), play('paddle_duel')]);
    return {
      spacewarBytes: spacewar.bytesPerSecond,
      spacewarInputs: spacewar.inputsPerSecond,
      paddleBytes: paddle.bytesPerSecond,
      paddleInputs: paddle.inputsPerSecond,
    };
  });
}

/** They only sit: driving would take the generator's time from joining. */
const newcomer: Player = {
  State: PLAYERS.car_race.State,
  play: (seat) => void (seat.skipsPatches = true),
};

/** `count` newcomers join as fast as they can, beside rooms that are racing. */
export function joinTrial(count: number) {
  return withServer(COINOP, (server) =>
    using(botLoad(racers(server.url, benchRacer(PLAYERS.car_race))), async (load) => {
      await load.growTo(RACERS_BESIDE_JOINS);
      await wait(SETTLE_SECONDS);
      const newcomers = new Crowd(racers(server.url, newcomer));
      const seen = await observe(server, load, () => newcomers.grow(count, Infinity));
      for (const bot of newcomers.bots) bot.drop();
      const { joins, joinTimes } = newcomers.tally;
      return {
        ...seen,
        joinsPerSecond: joins / seen.seconds,
        refused: count - joins,
        joinP99Ms: joinTimes.spread.p99,
      };
    }),
  );
}

export type RaceFigures = Awaited<ReturnType<typeof raceTrial>>[number];
export type DuelFigures = Awaited<ReturnType<typeof duelTrial>>;
export type JoinFigures = Awaited<ReturnType<typeof joinTrial>>;

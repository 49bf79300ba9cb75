import { setTimeout as sleep } from 'node:timers/promises';
import { Crowd } from '../bots/crowd.ts';
import { PLAYERS } from '../games/index.ts';
import type { Player } from '../bots/seat.ts';
import { newTokens } from '../bots/sign-up.ts';
import { growth, type Metrics, raceLatenessP99Ms, readMetrics, sumOf } from '../support/metrics.ts';
import { type ServerProcess, withServer } from '../support/server-process.ts';
import { COINOP, type Contender, type ContenderName, CONTENDERS, racers } from './contenders.ts';
import { benchRacer, botLoad, type Load } from './loads.ts';
import { SETTLE_SECONDS, WARM_UP_SECONDS } from './workload.ts';

const DUELLISTS = 20;
const RACERS_BESIDE_JOINS = 350;

interface Run {
  /** Rising. */
  sizes: number[];
  seconds: number;
  /** Another build's `cli.js`. */
  script?: URL;
  /** A file to write. */
  profile?: string;
}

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

/** A fresh server, measured at each size. */
export function raceTrial(contender: ContenderName, { sizes, seconds, script, profile }: Run) {
  const { waitShare = 1, hasMetrics = false, ...setup }: Contender = CONTENDERS[contender];
  return withServer({ script, ...setup.server }, async (server) => {
    const idleLiveBytes = await server.ask('liveBytes');
    const idle = await server.ask('usage');
    return using(await setup.load(server.url, Math.max(...sizes)), async (load) => {
      const results = [];
      for (const count of sizes) {
        await load.growTo(count);
        await wait(waitShare * (count === sizes[0] ? WARM_UP_SECONDS : SETTLE_SECONDS));
        if (profile) await server.ask('startProfile');
        const seen = await observe(server, load, () => wait(seconds), hasMetrics);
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
    });
  });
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

/** `count` newcomers join as fast as they can, beside rooms that are racing. The release knows no players. */
export function joinTrial(count: number, released?: URL) {
  return withServer({ ...COINOP, script: released }, (server) =>
    using(botLoad(racers(server.url.origin, benchRacer(PLAYERS.car_race))), async (load) => {
      const tokens = released ? [] : await newTokens(server.url.origin, count);
      await load.growTo(RACERS_BESIDE_JOINS);
      await wait(SETTLE_SECONDS);
      const newcomers = new Crowd(racers(server.url.origin, newcomer, tokens));
      const seen = await observe(server, load, () => newcomers.grow(count, Infinity));
      for (const bot of newcomers.bots) bot.drop();
      const { joins, joinTimes } = newcomers.tally;
      return {
        ...seen,
        isReleased: released !== undefined,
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

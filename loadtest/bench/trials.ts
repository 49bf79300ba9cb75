import { setTimeout as sleep } from 'node:timers/promises';
import type { GameName } from '../../games/catalog.ts';
import { Crowd } from '../bots/crowd.ts';
import { PLAYERS } from '../bots/index.ts';
import { growth, type Metrics, raceLatenessP99Ms, readMetrics, sumOf } from '../support/metrics.ts';
import { type ServerOptions, type ServerProcess, withServer } from '../support/server-process.ts';
import { bareLoad, botLoad, type Load, steady, tutorialRacer } from './loads.ts';
import { WARM_UP_SECONDS } from './workload.ts';

/** The per-address guards do their counting, with a limit that the bots never reach. */
const COINOP: ServerOptions = { flags: ['--ip-limit', '1000000', '--max-rooms', '100000'] };
const DUELLISTS = 20;

const racers = (url: URL) => ({
  endpoint: url.href,
  game: 'car_race' as const,
  player: steady(PLAYERS.car_race),
  options: { ranked: true },
});

export const CONTENDERS = {
  coinop: { server: COINOP, load: (url, count) => botLoad(racers(url), count, true) },
  tutorial: {
    server: { script: new URL('./tutorial-server.js', import.meta.url) },
    load: (url, count) =>
      botLoad({ ...racers(url), player: steady(tutorialRacer), asksClock: false }, count, true),
  },
  bare: { server: { script: new URL('./bare-server.js', import.meta.url) }, load: bareLoad },
} satisfies Record<string, { server: ServerOptions; load(url: URL, count: number): Promise<Load> }>;

export type Contender = keyof typeof CONTENDERS;

async function underLoad<Value>(loading: Promise<Load>, work: (load: Load) => Promise<Value>) {
  const load = await loading;
  try {
    await sleep(WARM_UP_SECONDS * 1000);
    return await work(load);
  } finally {
    load.stop();
  }
}

async function metricsOf(server: ServerProcess, contender: Contender): Promise<Metrics> {
  return contender === 'coinop' ? readMetrics(server) : new Map();
}

/** One server, fresh for the purpose, with `count` racers. `profile` names a file to write. */
export function raceTrial(contender: Contender, count: number, seconds: number, profile?: string) {
  return withServer(CONTENDERS[contender].server, async (server) => {
    const idleLiveBytes = await server.ask('liveBytes');
    const idle = await server.ask('usage');
    return underLoad(CONTENDERS[contender].load(server.url, count), async (load) => {
      if (profile) await server.ask('startProfile');
      const metricsBefore = await metricsOf(server, contender);
      const before = await server.ask('usage');
      const seen = await load.measure(() => sleep(seconds * 1000));
      const after = await server.ask('usage');
      const metrics = growth(metricsBefore, await metricsOf(server, contender));
      if (profile) await server.ask('saveProfile', profile);

      const { playing, bytesPerSecond, inputsPerSecond, ticksPerSecond } = seen;
      const cpuMicrosPerSecond =
        (1000 * (after.cpuMicros - before.cpuMicros)) / (after.atMs - before.atMs);
      return {
        playing,
        bytesPerSecond,
        inputsPerSecond,
        ticksPerSecond,
        movingShare: seen.movingShare,
        generatorBusy: seen.generatorBusy,
        cpuMicrosPerRacer: cpuMicrosPerSecond / playing,
        cores: cpuMicrosPerSecond / 1e6,
        latenessP99Ms: raceLatenessP99Ms(metrics),
        runsStored: sumOf(metrics, 'coinop_score_writes_total', 'stored'),
        rssBytesPerRacer: (after.rssBytes - idle.rssBytes) / playing,
        liveBytesPerRacer: ((await server.ask('liveBytes')) - idleLiveBytes) / playing,
      };
    });
  });
}

/** Bytes a second to each player. The warm-up outlasts the countdown. */
export function duelTrial(seconds: number) {
  return withServer(COINOP, async ({ url }) => {
    const play = (game: GameName) =>
      underLoad(
        botLoad({ endpoint: url.href, game, player: PLAYERS[game] }, DUELLISTS, false),
        (load) => load.measure(() => sleep(seconds * 1000)),
      );
    const [spacewar, paddle] = await Promise.all([play('spacewar'), play('paddle_duel')]);
    return {
      spacewarBytes: spacewar.bytesPerSecond,
      spacewarInputs: spacewar.inputsPerSecond,
      paddleBytes: paddle.bytesPerSecond,
      paddleInputs: paddle.inputsPerSecond,
    };
  });
}

/** `count` newcomers join as fast as they can, beside `running` racers. */
export function joinTrial(running: number, count: number) {
  return withServer(COINOP, (server) =>
    underLoad(botLoad(racers(server.url), running, false), async (load) => {
      // They only sit: driving would take the generator's time from joining.
      const player = { State: PLAYERS.car_race.State, play() {} };
      const newcomers = new Crowd({ ...racers(server.url), player });
      const metricsBefore = await readMetrics(server);
      const before = await server.ask('usage');
      const seen = await load.measure(() => newcomers.grow(count, Infinity));
      const after = await server.ask('usage');
      const metrics = growth(metricsBefore, await readMetrics(server));
      for (const bot of newcomers.bots) bot.drop();

      const { joins, joinTimes } = newcomers.tally;
      const elapsedMs = after.atMs - before.atMs;
      return {
        joinsPerSecond: (1000 * joins) / elapsedMs,
        refused: count - joins,
        joinP99Ms: joinTimes.spread.p99,
        ticksPerSecond: seen.ticksPerSecond,
        latenessP99Ms: raceLatenessP99Ms(metrics),
        cores: (after.cpuMicros - before.cpuMicros) / 1000 / elapsedMs,
        generatorBusy: seen.generatorBusy,
      };
    }),
  );
}

export type RaceFigures = Awaited<ReturnType<typeof raceTrial>>;
export type DuelFigures = Awaited<ReturnType<typeof duelTrial>>;
export type JoinFigures = Awaited<ReturnType<typeof joinTrial>>;

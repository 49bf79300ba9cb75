import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, type BotSettings, type Way } from './bot.ts';
import { type Spread, Tally, Traffic } from './tally.ts';

/** Joins that may be under way at once. */
const JOINS_IN_FLIGHT = 64;
const GOODBYE_MS = 3000;
/** Busier than this, the bots queue behind each other and blame the server for the wait. */
export const GENERATOR_BUSY_LIMIT = 0.9;

/** What the bots saw over one stretch of time. NaN stands for no samples. */
export interface Measurement {
  seconds: number;
  /** Bots in a room when it ended. */
  playing: number;
  rooms: number;
  tickRate: { median: number; slowest: number };
  inputToStateMs: Spread;
  longestSilenceMs: number;
  /** These two are for each bot and second. Bytes include WebSocket framing. */
  bytesPerSecond: number;
  inputsPerSecond: number;
  /** The share of the time for which cars were in motion. */
  movingShare: number;
  /** The share of the time for which this process's event loop was busy. */
  generatorBusy: number;
}

/** Many bots with the same settings. */
export class Crowd {
  readonly tally = new Tally();
  readonly bots: Bot[] = [];

  constructor(private readonly settings: Omit<BotSettings, 'tally'>) {}

  get seats() {
    return this.bots.flatMap((bot) => bot.seat ?? []);
  }

  /** Resolves once the new bot is playing, or with the error if it was refused. */
  add(way?: Way): Promise<Error | undefined> {
    const bot = new Bot({ ...this.settings, tally: this.tally }, `Bot ${this.bots.length + 1}`);
    this.bots.push(bot);
    return bot.join(way);
  }

  /** Adds bots at this rate at most, and resolves when each is playing or has been refused. */
  async grow(count: number, perSecond: number, way?: Way, signal?: AbortSignal): Promise<void> {
    const startMs = performance.now();
    const joins = new Set<Promise<unknown>>();
    for (let index = 0; index < count; index++) {
      if (joins.size >= JOINS_IN_FLIGHT) await Promise.race(joins);
      const waitMs = startMs + (index * 1000) / perSecond - performance.now();
      if (waitMs > 0) await sleep(waitMs);
      if (signal?.aborted) break;
      const join: Promise<unknown> = this.add(way).finally(() => joins.delete(join));
      joins.add(join);
    }
    await Promise.all(joins);
  }

  /** Measures for as long as `during` takes. */
  async measure(during: () => Promise<unknown>): Promise<Measurement> {
    const traffic = (this.tally.traffic = new Traffic());
    const loopBefore = performance.eventLoopUtilization();
    await during();
    const { seats } = this;
    for (const seat of seats) seat.countSilence();
    const seconds = (performance.now() - traffic.startMs) / 1000;
    const botSeconds = traffic.connectedMs / 1000;
    return {
      seconds,
      playing: seats.length,
      rooms: new Set(seats.map((seat) => seat.room.roomId)).size,
      tickRate: traffic.tickRate,
      inputToStateMs: traffic.inputDelays.spread,
      longestSilenceMs: traffic.longestSilenceMs,
      bytesPerSecond: traffic.bytes / botSeconds,
      inputsPerSecond: traffic.inputs / botSeconds,
      movingShare: traffic.looksInMotion / traffic.looks,
      generatorBusy: performance.eventLoopUtilization(loopBefore).utilization,
    };
  }

  /** Gives up every seat. It does not wait long for a server that has stopped answering. */
  async leave(): Promise<void> {
    const goodbyes = Promise.all(this.bots.map((bot) => bot.leave()));
    await Promise.race([goodbyes, sleep(GOODBYE_MS, undefined, { ref: false })]);
  }
}

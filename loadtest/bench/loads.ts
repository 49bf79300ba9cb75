import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { TICKS_PER_SECOND } from '../../games/car-race/constants.ts';
import type { Bot, BotSettings, Way } from '../bots/bot.ts';
import { drive } from '../games/car-race.ts';
import { Crowd, type Measurement } from '../bots/crowd.ts';
import type { Player } from '../bots/seat.ts';
import { sharingPatches } from './shortcuts.ts';
import { type TutorialCar, TutorialState } from './tutorial-state.ts';
import {
  INPUTS_PER_SECOND,
  type Packets,
  RAMP_GRACE_SECONDS,
  RAMP_JOINS_PER_SECOND,
  RUN_SECONDS,
} from './workload.ts';

const RETRY_MS = 100;

type Seen = Pick<Measurement, 'playing' | 'bytesPerSecond' | 'inputsPerSecond' | 'movingShare'> & {
  ticksPerSecond: number;
  generatorBusy: number;
};

/** Players on some server. */
export interface Load {
  growTo(count: number): Promise<void>;
  measure(during: () => Promise<void>): Promise<Seen>;
  stop(): Promise<void> | void;
}

export const tutorialRacer: Player<TutorialState> = {
  State: TutorialState,
  play: (seat) => drive<TutorialCar>(seat, (car) => car),
};

/** Makes up a bot's changes of buttons to the benchmark's rate, by sending them again. */
function steady(player: Player): Player {
  return {
    State: player.State,
    play(seat) {
      player.play(seat);
      seat.every(1000 / INPUTS_PER_SECOND, () => {
        const due = ((performance.now() - seat.sinceMs) / 1000) * INPUTS_PER_SECOND;
        if (seat.inputsSent < due) seat.sendButtons();
      });
    },
  };
}

export const benchRacer = (player: Player): Player => sharingPatches(steady(player));

/** With `turnsOver`, the bot that has played longest keeps leaving and joining again. */
export function botLoad(
  settings: Omit<BotSettings, 'tally'>,
  turnsOver = false,
  way: Way = 'public',
): Load {
  const crowd = new Crowd(settings);
  const since = ({ seat }: Bot) => seat?.sinceMs ?? Infinity;
  const rejoins: Promise<unknown>[] = [];
  const replaceOne = () => {
    const bot = crowd.bots.reduce((oldest, each) => (since(each) < since(oldest) ? each : oldest));
    void bot.leave();
    rejoins.push(bot.join(way));
  };
  let timer: NodeJS.Timeout | undefined;
  const endTurnover = () => {
    clearInterval(timer);
    return Promise.all(rejoins.splice(0));
  };
  return {
    async growTo(count) {
      await endTurnover();
      const missing = () => count - crowd.seats.length;
      const seconds = missing() / RAMP_JOINS_PER_SECOND + RAMP_GRACE_SECONDS;
      const signal = AbortSignal.timeout(Math.ceil(seconds * 1000));
      while (missing() > 0 && !signal.aborted) {
        await crowd.grow(missing(), RAMP_JOINS_PER_SECOND, way, signal);
        await sleep(RETRY_MS);
      }
      if (turnsOver) timer = setInterval(replaceOne, (RUN_SECONDS * 1000) / count);
    },
    async measure(during) {
      const seen = await crowd.measure(during);
      return { ...seen, ticksPerSecond: seen.tickRate.median };
    },
    async stop() {
      await endTurnover();
      for (const bot of crowd.bots) bot.drop();
    },
  };
}

/** Plain sockets that read the bare server's frames, and answer some with an input. */
export function bareLoad({ port, hostname }: URL, packets: Packets): Load {
  const bytesPerTick = packets.frameBytes / packets.ticksPerFrame;
  const bytesPerInput = (bytesPerTick * TICKS_PER_SECOND) / packets.inputsPerSecond;
  const input = Buffer.of(0);
  const sockets: Socket[] = [];
  const addSocket = () => {
    const socket = connect({ port: Number(port), host: hostname, noDelay: true });
    let unanswered = (sockets.length * packets.frameBytes) % bytesPerInput;
    socket.on('data', ({ length }) => {
      for (unanswered += length; unanswered >= bytesPerInput; unanswered -= bytesPerInput) {
        socket.write(input);
      }
    });
    sockets.push(socket.on('error', () => {}));
    return once(socket, 'connect');
  };

  const mean = (field: 'bytesRead' | 'bytesWritten') =>
    sockets.reduce((sum, socket) => sum + socket[field], 0) / sockets.length;
  return {
    async growTo(count) {
      while (sockets.length < count) await addSocket();
    },
    async measure(during) {
      const [startMs, read, written] = [performance.now(), mean('bytesRead'), mean('bytesWritten')];
      const loopBefore = performance.eventLoopUtilization();
      await during();
      const seconds = (performance.now() - startMs) / 1000;
      const bytesPerSecond = (mean('bytesRead') - read) / seconds;
      return {
        playing: sockets.filter((socket) => !socket.destroyed).length,
        bytesPerSecond,
        inputsPerSecond: (mean('bytesWritten') - written) / seconds,
        ticksPerSecond: bytesPerSecond / bytesPerTick,
        movingShare: NaN,
        generatorBusy: performance.eventLoopUtilization(loopBefore).utilization,
      };
    },
    stop: () => sockets.forEach((socket) => socket.destroy()),
  };
}

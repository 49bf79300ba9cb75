import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { performance } from 'node:perf_hooks';
import { TICKS_PER_SECOND } from '../../games/car-race/constants.ts';
import { itemAt } from '../../games/shared/item-at.ts';
import type { BotSettings } from '../bots/bot.ts';
import { drive } from '../bots/car-race.ts';
import { Crowd, type Measurement } from '../bots/crowd.ts';
import type { Player } from '../bots/seat.ts';
import { type TutorialCar, TutorialState } from './tutorial-state.ts';
import {
  BARE_FRAME_BYTES,
  INPUTS_PER_SECOND,
  RAMP_JOINS_PER_SECOND,
  RUN_SECONDS,
} from './workload.ts';

type Seen = Pick<Measurement, 'playing' | 'bytesPerSecond' | 'inputsPerSecond' | 'movingShare'> & {
  ticksPerSecond: number;
  generatorBusy: number;
};

/** Players who are in place on some server. */
export interface Load {
  measure(during: () => Promise<void>): Promise<Seen>;
  stop(): void;
}

export const tutorialRacer: Player<TutorialState> = {
  State: TutorialState,
  play: (seat) => drive<TutorialCar>(seat, (car) => car),
};

/** Makes up a bot's changes of buttons to the benchmark's rate, by sending them again. */
export function steady(player: Player): Player {
  return {
    State: player.State,
    play(seat) {
      player.play(seat);
      const startMs = performance.now();
      seat.every(1000 / INPUTS_PER_SECOND, () => {
        const due = ((performance.now() - startMs) / 1000) * INPUTS_PER_SECOND;
        if (seat.inputsSent < due) seat.sendButtons();
      });
    },
  };
}

/** `turnsOver` makes bots leave and join again in turn, so that runs end all the time. */
export async function botLoad(
  settings: Omit<BotSettings, 'tally'>,
  count: number,
  turnsOver: boolean,
): Promise<Load> {
  const crowd = new Crowd(settings);
  await crowd.grow(count, RAMP_JOINS_PER_SECOND);
  let turn = 0;
  const replaceOne = () => {
    const bot = itemAt(crowd.bots, turn++ % count);
    void bot.leave();
    void bot.join();
  };
  const timer = turnsOver ? setInterval(replaceOne, (RUN_SECONDS * 1000) / count) : undefined;
  return {
    async measure(during) {
      const seen = await crowd.measure(during);
      return { ...seen, ticksPerSecond: seen.tickRate.median };
    },
    stop() {
      clearInterval(timer);
      for (const bot of crowd.bots) bot.drop();
    },
  };
}

/** Plain sockets that read the bare server's frames, and answer some with an input. */
export async function bareLoad({ port, hostname }: URL, count: number): Promise<Load> {
  const bytesPerInput = (BARE_FRAME_BYTES * TICKS_PER_SECOND) / INPUTS_PER_SECOND;
  const input = Buffer.of(0);
  const sockets: Socket[] = [];
  for (let index = 0; index < count; index++) {
    const socket = connect({ port: Number(port), host: hostname, noDelay: true });
    let unanswered = (index * BARE_FRAME_BYTES) % bytesPerInput;
    socket.on('data', ({ length }) => {
      for (unanswered += length; unanswered >= bytesPerInput; unanswered -= bytesPerInput) {
        socket.write(input);
      }
    });
    sockets.push(socket.on('error', () => {}));
    await once(socket, 'connect');
  }

  const mean = (field: 'bytesRead' | 'bytesWritten') =>
    sockets.reduce((sum, socket) => sum + socket[field], 0) / count;
  return {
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
        ticksPerSecond: bytesPerSecond / BARE_FRAME_BYTES,
        movingShare: NaN,
        generatorBusy: performance.eventLoopUtilization(loopBefore).utilization,
      };
    },
    stop: () => sockets.forEach((socket) => socket.destroy()),
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type Room } from 'colyseus.js';
import { Button } from '../../../engine/buttons.ts';
import { itemAt } from '../../../engine/item-at.ts';
import { CarRaceState } from '../../../schema/car-race.ts';
import { encodeInput } from '../../../schema/input.ts';
import { MOVED_CODE } from '../../../schema/messages.ts';
import { follow } from '../../bots/follow.ts';
import type { Stay } from './audit.ts';

const JOINS_PER_SECOND = 100;
const RETRY_MS = 200;
/** A page writes all the time, and that is what finds out that a socket was cut. */
const INPUT_INTERVAL_MS = 250;
/** Steers straight off the road, and so is out of lives in about 20 seconds. */
const RECKLESS = encodeInput({ input: Button.UP | Button.LEFT });

/** Racers who drive one run a stay, under a new name each time, and write down what they see. */
export class Racers {
  readonly stays: Stay[] = [];
  /** Joins that a process refused or did not answer. The next process was asked. */
  retries = 0;
  private readonly clients: Client[];
  private readonly racing: Promise<void>[] = [];
  private joins = 0;
  private requests = 0;
  private isOver = false;

  constructor(endpoints: URL[]) {
    this.clients = endpoints.map(({ href }) => new Client(href));
  }

  async add(count: number): Promise<void> {
    for (let racer = 0; racer < count; racer++) {
      this.racing.push(this.race());
      await sleep(1000 / JOINS_PER_SECOND);
    }
  }

  /** Nobody joins again. Resolves when every stay has ended. */
  async finish(): Promise<void> {
    this.isOver = true;
    await Promise.all(this.racing);
  }

  private async race(): Promise<void> {
    while (!this.isOver) {
      const name = `Bot ${++this.joins}`;
      try {
        this.stays.push(await this.stay(name));
      } catch {
        this.retries++;
        await sleep(RETRY_MS);
      }
    }
  }

  /** In turn, as a load balancer would. */
  private nextClient(): Client {
    return itemAt(this.clients, this.requests++ % this.clients.length);
  }

  /** Rejects if the join fails. A racer who cannot follow a move is left without a result. */
  private async stay(name: string): Promise<Stay> {
    let room = await this.nextClient().joinOrCreate('car_race', { name }, CarRaceState);
    for (;;) {
      const stay = await drive(room, name);
      if (stay.closeCode !== MOVED_CODE || stay.toldScore !== undefined) return stay;
      const { reconnectionToken } = room;
      const next = follow(() => this.nextClient().reconnect(reconnectionToken, CarRaceState));
      const moved = await next.catch(() => undefined);
      if (!moved) return stay;
      room = moved;
    }
  }
}

function drive(room: Room<CarRaceState>, name: string): Promise<Stay> {
  let metresSeen = 0;
  let toldScore: number | undefined;
  const press = () => room.connection.isOpen && room.sendBytes('input', RECKLESS);
  const pressing = setInterval(press, INPUT_INTERVAL_MS);
  room.onStateChange(({ cars }) => {
    for (const car of cars.values())
      if (car.sessionId === room.sessionId) metresSeen = car.distance;
  });
  room.onMessage('*', () => {});
  room.onMessage('run_over', ({ score }: { score: number }) => {
    toldScore = score;
    void room.leave();
  });
  return new Promise((resolve) =>
    room.onLeave((closeCode) => {
      clearInterval(pressing);
      resolve({ name, roomId: room.roomId, metresSeen, toldScore, closeCode });
    }),
  );
}

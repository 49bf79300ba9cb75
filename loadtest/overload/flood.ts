// Racers who only keep their sockets busy. Decoding thousands of rooms' patches would cost this
// process more than making them costs the server.
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';

const JOINS_AT_ONCE = 16;
const AFTER_REFUSAL_MS = 200;
const INPUT_MS = 250;
/** As the SDK writes them: the answer to a join, and `sendBytes('input', [1])`. */
const ACKNOWLEDGEMENT = Buffer.of(10);
const INPUT = Buffer.of(17, 0xa5, ...Buffer.from('input'), 1);

interface Reply {
  room?: { roomId: string; processId: string };
  sessionId?: string;
}

/** Opens a race for each racer while the server allows it, and then fills those races. */
export class Flood {
  readonly codes: string[] = [];
  racers = 0;
  cutOff = 0;
  refusedRooms = 0;
  refusedPlayers = 0;
  private lastFilled = 0;

  constructor(
    private readonly server: URL,
    private readonly maxRacers: number,
    private readonly signal: AbortSignal,
  ) {}

  async run(): Promise<void> {
    await Promise.all(Array.from({ length: JOINS_AT_ONCE }, () => this.keepJoining()));
  }

  private async keepJoining(): Promise<void> {
    while (!this.signal.aborted && this.racers < this.maxRacers) {
      const opened = await this.join('create/car_race');
      if (opened) {
        this.codes.push(opened);
        continue;
      }
      this.refusedRooms++;
      if (await this.join(`joinById/${this.codes[this.lastFilled++ % this.codes.length]}`))
        continue;
      this.refusedPlayers++;
      await sleep(AFTER_REFUSAL_MS);
    }
  }

  /** The room's id, if there was a seat. */
  private async join(path: string): Promise<string | undefined> {
    const request = { method: 'POST', body: JSON.stringify({ ranked: false }) };
    const response = await fetch(new URL(`/matchmake/${path}`, this.server), request);
    const { room, sessionId } = (await response.json()) as Reply;
    if (!room) return;
    this.racers++;
    this.race(`ws://${this.server.host}/${room.processId}/${room.roomId}?sessionId=${sessionId}`);
    return room.roomId;
  }

  private race(address: string): void {
    const socket = new WebSocket(address).on('error', () => {});
    socket.once('message', () => {
      socket.send(ACKNOWLEDGEMENT);
      const inputs = setInterval(() => socket.send(INPUT), INPUT_MS);
      socket.once('close', () => clearInterval(inputs));
    });
    socket.once('close', () => this.signal.aborted || this.cutOff++);
  }
}

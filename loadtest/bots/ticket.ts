import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, Room, SeatReservation } from 'colyseus.js';
import { MOVED_CODE } from '../../schema/messages.ts';
import { type PartyView, QUEUE_ROOM, type SearchTerms } from '../../schema/queue.ts';
import { follow } from './follow.ts';
import { signUp } from './sign-up.ts';
import type { Tally } from './tally.ts';

const RETRY_MS = 1000;

interface TicketParts {
  client: Client;
  endpoint: string;
  options: SearchTerms & { name?: string };
  tally: Tally;
  /** Resolves once the bot is in that room, or has failed to get there. */
  take(seat: SeatReservation): Promise<unknown>;
  isPlaying(): boolean;
}

/** A bot's place in the queue. It searches again whenever its bot is in no match. */
export class Ticket {
  /** Only if it searches for rated matches. */
  playerId: string | undefined;
  private room: Room | undefined;
  private status: PartyView['status'] | 'entering' = 'searching';
  private told: PartyView['status'] = 'searching';
  private sinceMs = 0;
  private isClosed = false;

  constructor(private readonly parts: TicketParts) {}

  /** Resolves once it waits, or with the error if it was refused. */
  async open(): Promise<Error | undefined> {
    const { client, options, tally } = this.parts;
    try {
      if (options.rated && !this.playerId) await this.becomePlayer();
      const room = await client.joinOrCreate(QUEUE_ROOM, options);
      Object.assign(this, { status: 'searching', sinceMs: performance.now() });
      this.listen(room);
    } catch (thrown) {
      const error = thrown as Error & { code?: number };
      tally.refusals.add(Number(error.code) || 0, error.message || 'The connection failed.');
      return error;
    }
  }

  searchIfFree(): void {
    if (this.status !== 'idle' || this.parts.isPlaying() || !this.room?.connection.isOpen) return;
    this.status = 'searching';
    this.sinceMs = performance.now();
    this.room.sendBytes('ready', new Uint8Array());
  }

  close(): void {
    this.isClosed = true;
    if (this.room?.connection.isOpen) void this.room.leave();
  }

  private async becomePlayer(): Promise<void> {
    const { client, endpoint, options } = this.parts;
    const answer = await signUp(endpoint, options.name);
    client.auth.token = answer.token;
    this.playerId = answer.id;
  }

  private listen(room: Room): void {
    const { client, tally } = this.parts;
    this.room = room;
    if (this.isClosed) this.close();
    room.onMessage('*', () => {});
    room.onMessage('party', ({ status }: PartyView) => {
      this.told = status;
      if (this.status !== 'entering') this.status = status;
      this.searchIfFree();
    });
    room.onMessage('seat', (seat: SeatReservation) => {
      tally.queueWaits.recordSince(this.sinceMs);
      [this.status, this.told] = ['entering', 'matched'];
      void this.parts.take(seat).then(() => {
        if (this.status === 'entering') this.status = this.told;
        this.searchIfFree();
      });
    });
    room.onLeave((code, reason) => {
      const lose = () => {
        tally.drops.add(code, reason || 'The connection was lost.');
        void this.reopen();
      };
      if (this.isClosed) return;
      if (code !== MOVED_CODE) return lose();
      follow(() => client.reconnect(room.reconnectionToken)).then(
        (next) => this.listen(next),
        lose,
      );
    });
  }

  /** Not during a match, since a new ticket searches at once. */
  private async reopen(): Promise<void> {
    do await sleep(RETRY_MS);
    while (!this.isClosed && (this.parts.isPlaying() || (await this.open())));
  }
}

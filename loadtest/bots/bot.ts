import { Client, type Room, type SeatReservation } from 'colyseus.js';
import { STEADY_PROBE_INTERVAL_MS } from '../../client/net/tick-clock.ts';
import {
  CloseCode,
  type JoinOptions,
  type MatchOver,
  MOVED_CODE,
  type ServerMessages,
} from '../../schema/messages.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import { follow } from './follow.ts';
import { type Player, Seat, type Ticked } from './seat.ts';
import type { Tally } from './tally.ts';
import { Ticket } from './ticket.ts';

const PATIENCE_SECONDS = 10;

export interface BotSettings {
  endpoint: string;
  game: string;
  player: Player;
  tally: Tally;
  /** Bots are unranked unless this says otherwise. */
  options?: JoinOptions;
  /** On unless set to false. */
  asksClock?: boolean;
  /** Each new bot takes one, and is then that player. */
  tokens?: string[];
}

/** A public room, a new private one, those that the queue gives, or the one with this code. */
export type Way = 'public' | 'private' | 'queue' | { roomId: string };

type AnyRoom = Room<Ticked>;
type JoinError = Error & { code?: number };

/** One player, across connections: it joins, plays, and finds its way back in until it leaves. */
export class Bot {
  /** Absent while it is not connected. */
  seat: Seat | undefined;
  /** Whatever was asked of it last. A join that resolves for an earlier errand is given back. */
  private errand = 0;
  private ticket: Ticket | undefined;
  private isFollowing = false;
  private readonly client: Client;
  private readonly options: JoinOptions;

  constructor(
    private readonly settings: BotSettings,
    name: string,
  ) {
    this.client = new Client(settings.endpoint);
    const token = settings.tokens?.pop();
    if (token) this.client.auth.token = token;
    this.options = { name, ranked: false, ...settings.options };
  }

  /** Only in a rated queue. */
  get playerId(): string | undefined {
    return this.ticket?.playerId;
  }

  /** Resolves once it is playing or has a ticket, or with the error if it was refused. */
  async join(way: Way = 'public'): Promise<Error | undefined> {
    if (way === 'queue') return this.queue();
    const { client, options } = this;
    const { game, player, tally } = this.settings;
    const wantedId = typeof way === 'string' ? undefined : cleanRoomCode(way.roomId);
    const startMs = performance.now();
    return this.enter(
      wantedId === undefined
        ? client[way === 'private' ? 'create' : 'joinOrCreate'](game, options, player.State)
        : // Without the class, because the code may turn out to be that of another game.
          client.joinById(wantedId, options),
      (room) => {
        tally.joins++;
        tally.joinTimes.recordSince(startMs);
        if (wantedId !== undefined && room.roomId !== wantedId) tally.redirects++;
      },
    );
  }

  /** Takes up the same seat on a new connection, whether or not the old one is still open. */
  async reconnect(token: string): Promise<Error | undefined> {
    const { player, tally } = this.settings;
    this.release();
    return this.enter(this.client.reconnect(token, player.State), () => tally.reconnects++);
  }

  /** Closes the socket without a word, so the server keeps the seat. */
  drop(): void {
    this.release()?.connection.close();
  }

  async leave(): Promise<void> {
    this.ticket?.close();
    await this.leaveRoom();
  }

  /** Its matches are rated if its results are ranked. */
  private queue(): Promise<Error | undefined> {
    const { client, options } = this;
    const { endpoint, game, player, tally } = this.settings;
    const take = (seat: SeatReservation) => {
      const state = this.seat?.state as { phase?: string } | undefined;
      if (state?.phase === 'playing') tally.seatsWhilePlaying++;
      const startMs = performance.now();
      void this.leaveRoom();
      return this.enter(client.consumeSeatReservation(seat, player.State), () => {
        tally.joins++;
        tally.joinTimes.recordSince(startMs);
      });
    };
    const terms = { ...options, game, rated: options.ranked === true };
    const isPlaying = () => this.seat !== undefined || this.isFollowing;
    this.ticket = new Ticket({ client, endpoint, options: terms, tally, take, isPlaying });
    return this.ticket.open();
  }

  private async leaveRoom(): Promise<void> {
    const room = this.release();
    if (room?.connection.isOpen) await room.leave();
  }

  private release(): AnyRoom | undefined {
    const room = this.seat?.room;
    this.seat?.countSilence();
    this.seat = undefined;
    this.errand++;
    return room;
  }

  private async enter(joining: Promise<AnyRoom>, count: (room: AnyRoom) => void) {
    const { game, tally } = this.settings;
    const errand = ++this.errand;
    const error = await whenSynced(joining, (room) => {
      if (errand !== this.errand || room.name !== game) void room.leave();
      if (errand !== this.errand) return;
      if (room.name !== game) throw new Error(`That room plays ${room.name}, not ${game}.`);
      this.sit(room);
      count(room);
    }).catch((thrown: JoinError) => thrown);
    if (!error || errand !== this.errand) return;
    void this.leaveRoom();
    tally.refusals.add(error.code ?? 0, error.message || 'The connection failed.');
    return error;
  }

  private sit(room: AnyRoom): void {
    const { player, tally, options, asksClock = true } = this.settings;
    const seat = (this.seat = new Seat(room, tally, player.inputBytes));
    const moveOn = (way: Way) => {
      if (this.seat !== seat) return;
      void this.leave();
      void this.join(way);
    };
    room.onMessage('no_seat', () => moveOn('public'));
    room.onMessage('move', (way: ServerMessages['move']) => moveOn(way));
    const { ticket } = this;
    const searchAgain = () => {
      if (this.seat === seat) void this.leaveRoom().then(() => ticket?.searchIfFree());
    };
    if (ticket) {
      room.onMessage('match_over', ({ pending }: MatchOver) => pending || searchAgain());
      room.onMessage('match_saved', searchAgain);
    }
    room.onLeave((code, reason) => {
      if (this.seat !== seat) return;
      void (code === MOVED_CODE ? this.followRoom(seat) : this.comeBack(room, code, reason));
    });
    if (asksClock) seat.every(STEADY_PROBE_INTERVAL_MS, () => seat.send('clock'));
    if (!options?.spectate) player.play(seat);
  }

  /** A move is no lost connection. */
  private async followRoom({ room, heardAtMs }: Seat): Promise<void> {
    const { player, tally } = this.settings;
    this.release();
    const joining = follow(() => this.client.reconnect(room.reconnectionToken, player.State));
    this.isFollowing = true;
    const error = await this.enter(joining, () => tally.holds.recordSince(heardAtMs));
    this.isFollowing = false;
    if (error) await this.playAgain();
  }

  private async comeBack(room: AnyRoom, code: number, reason = ''): Promise<void> {
    this.settings.tally.drops.add(code, reason || 'The connection was lost.');
    this.release();
    const isSeatGone = Object.values<number>(CloseCode).includes(code);
    if (!isSeatGone && !(await this.reconnect(room.reconnectionToken))) return;
    await this.playAgain();
  }

  private async playAgain(): Promise<void> {
    if (this.ticket) this.ticket.searchIfFree();
    else await this.join();
  }
}

/**
 * The SDK's joins resolve while the state is still empty. `onSynced` runs as the state comes, with
 * no promise in between, because messages for the newcomer may follow in the same packet.
 */
function whenSynced(joining: Promise<AnyRoom>, onSynced: (room: AnyRoom) => void): Promise<void> {
  let timer: NodeJS.Timeout;
  return new Promise<void>((resolve, reject: (error: JoinError) => void) => {
    const giveUp = () => reject(new Error(`No answer in ${PATIENCE_SECONDS} s.`));
    timer = setTimeout(giveUp, PATIENCE_SECONDS * 1000);
    joining.then((room) => {
      // Without a handler, the SDK prints a warning for each message.
      room.onMessage('*', () => {});
      room.onLeave((code, reason) => reject(Object.assign(new Error(reason), { code })));
      room.onStateChange.once(() => {
        try {
          resolve(onSynced(room));
        } catch (error) {
          reject(error as Error);
        }
      });
    }, reject);
  }).finally(() => clearTimeout(timer));
}

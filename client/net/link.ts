// Everything that touches colyseus.js. Its own join calls cannot be timed out or cancelled, drop a
// refusal's reason and resolve before the state has come, so it is used for the socket alone.
import { post, type Response } from '@colyseus/httpie';
import { Client, type Room, type SeatReservation } from 'colyseus.js';
import type { RefusalReason } from '../../schema/api.ts';
import type { ClientMessage, JoinOptions } from '../../schema/messages.ts';
import type { BanNotice } from '../../schema/players.ts';
import type { PartyRequest } from '../../schema/queue.ts';
import { cleanRoomCode } from '../../schema/room-code.ts';
import { type SocketFlags, withFlags } from '../../schema/socket-flags.ts';
import { type Destination, SessionError, type SessionRequest, UNREACHABLE } from './session.ts';

export interface LinkListener {
  /** Any frame at all has come. */
  frame(bytes: number): void;
  state(): void;
  message(type: string, message: unknown): void;
  closed(code: number, reason: string): void;
}

export const unreachable = (): SessionError =>
  new SessionError(UNREACHABLE, 'The server cannot be reached.');

function matchmakingCall(
  destination: Exclude<Destination, { kind: 'seat' }>,
  options: JoinOptions,
): [string, object] {
  switch (destination.kind) {
    case 'public':
      return [`joinOrCreate/${destination.game}`, options];
    case 'private':
      return [`create/${destination.game}`, options];
    case 'room': {
      const { roomId, redirect } = destination;
      return [`joinById/${encodeURIComponent(cleanRoomCode(roomId))}`, { ...options, redirect }];
    }
    case 'resume': {
      const [roomId = '', reconnectionToken] = destination.token.split(':');
      return [`reconnect/${encodeURIComponent(roomId)}`, { reconnectionToken }];
    }
  }
}

/** A refusal by the matchmaker has a `code`. One by a limit in front of it has only a status. */
interface Refused {
  message: string;
  code?: number;
  reason?: RefusalReason;
  ban?: BanNotice;
}

type Answer = SeatReservation | Refused;

/** Asks the matchmaker for a seat. Rejects with a `SessionError`. */
export async function reserveSeat(
  { endpoint, destination, options, token }: Omit<SessionRequest, 'games'>,
  signal: AbortSignal,
): Promise<SeatReservation> {
  if (destination.kind === 'seat') return destination.seat as SeatReservation;
  const [path, body] = matchmakingCall(destination, options);
  const headers = {
    Accept: 'application/json',
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  // Not `fetch`: in Node it opens a spare connection after an abort, which an outage leaves dead.
  const { statusCode, data: answer } = await post<Answer>(
    `${endpoint.replace(/\/$/, '')}/matchmake/${path}`,
    { headers, body, signal },
  ).catch((failure: Partial<Response<Answer>>) => failure);
  // Also a proxy's error page, which is no JSON.
  if (!statusCode || !answer || typeof answer !== 'object') throw unreachable();
  if ('room' in answer) return { ...body, ...answer };
  throw new SessionError(answer.code ?? statusCode, answer.message, answer.reason, answer.ban);
}

/** Hands over the room before its socket opens, so that no early frame is missed. */
class EagerClient extends Client {
  room: Room | undefined;

  protected override createRoom<State>(name: string): Room<State> {
    return (this.room = super.createRoom<State>(name));
  }
}

/** One socket to one room. */
export class Link<State> {
  /** Resolves when the state has come. Rejects with a `SessionError`. */
  readonly ready: Promise<void>;
  private readonly room: Room<State>;
  private listener: LinkListener | undefined;
  /** What happened before anyone listened. */
  private backlog: ((listener: LinkListener) => void)[] | undefined = [];

  constructor(
    endpoint: string,
    reservation: SeatReservation,
    flags: SocketFlags,
    signal: AbortSignal,
  ) {
    // colyseus.js copies its endpoint's query into the socket's address.
    const client = new EagerClient(withFlags(endpoint, flags));
    const joined = client.consumeSeatReservation<State>(reservation);
    const room = (this.room = client.room as Room<State>);
    const { ws } = room.connection.transport as unknown as { ws: WebSocket };
    ws.addEventListener('message', ({ data }: MessageEvent<ArrayBuffer>) =>
      this.listener?.frame(data.byteLength),
    );
    room.onStateChange(() => this.listener?.state());
    room.onMessage('*', (type, message) => this.tell((to) => to.message(String(type), message)));
    room.onLeave((code, reason = '') => this.tell((to) => to.closed(code, reason)));
    this.ready = new Promise<void>((resolve, reject) => {
      const fail = (code?: number, reason?: string) =>
        reject(code && reason ? new SessionError(code, reason) : unreachable());
      room.onStateChange(() => resolve());
      room.onLeave(fail);
      joined.catch(({ code, message }: { code?: number; message?: string }) => fail(code, message));
      signal.addEventListener('abort', () => fail());
    }).catch((error: unknown) => {
      this.abandon();
      throw error;
    });
  }

  get roomId(): string {
    return this.room.roomId;
  }

  get sessionId(): string {
    return this.room.sessionId;
  }

  /** Undefined until the server has accepted the socket. */
  get resumeToken(): string | undefined {
    return this.room.reconnectionToken;
  }

  get state(): State {
    return this.room.state;
  }

  listen(listener: LinkListener): void {
    const backlog = this.backlog ?? [];
    this.backlog = undefined;
    this.listener = listener;
    for (const event of backlog) this.tell(event);
  }

  send(type: ClientMessage | PartyRequest, bytes: Uint8Array = new Uint8Array()): void {
    if (this.room.connection.isOpen) this.room.sendBytes(type, bytes);
  }

  /** Gives up the seat. */
  leave(): void {
    if (this.room.connection.isOpen) void this.room.leave();
    this.abandon();
  }

  /** Closes the socket, which the server takes for a drop: it keeps the seat. */
  abandon(): void {
    this.listener = this.backlog = undefined;
    this.room.connection.close();
  }

  private tell(event: (listener: LinkListener) => void): void {
    if (this.listener) event(this.listener);
    else this.backlog?.push(event);
  }
}

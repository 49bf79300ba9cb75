import type { Message } from '../../schema/wire.ts';
import type { SeatRequest } from '../hosted-room.ts';
import type { Heartbeat } from './heartbeat.ts';
import type { Peer } from './peer.ts';

/** A member without their socket. */
export interface PackedMember extends Pick<
  Member,
  | 'sessionId'
  | 'request'
  | 'reservedAtTick'
  | 'expiresAtTick'
  | 'name'
  | 'hasSeat'
  | 'presence'
  | 'tokens'
  | 'lastInput'
  | 'lateInputs'
> {
  notices: { message: Message; hasArrived: boolean }[];
  /** One that waits its turn. */
  nextName?: string;
}

/** Someone in a room, from the reservation until they leave, across any number of sockets. */
export class Member {
  name: string;
  /** Came to play. Such a member may lose the seat, as after a run, and ask for it again. */
  readonly isPlayer: boolean;
  hasSeat: boolean;
  /** `away`: their socket has closed or gone silent, and their place is kept. */
  presence: 'expected' | 'present' | 'away' = 'expected';
  link: { peer: Peer; heartbeat: Heartbeat } | undefined;
  /** By the ticker's `listenedMs`: until then their socket needs no ping, and is not silent. */
  restsUntilMs = 0;
  /** While above the room's tick, their page is still loading. */
  loadingUntilTick = 0;
  /** The last acknowledged token, then any handed out since that may not have arrived. */
  tokens: string[] = [];

  lastInput = 0;
  lateInputs = 0;
  mayRenameAtTick = 0;
  /** How many commands they have given in one second of the room's time. */
  commandCount = { second: 0, count: 0 };
  /** About their latest results, kept in case they have to be sent again. */
  notices: { message: Message; hasArrived: () => boolean }[] = [];

  constructor(
    readonly sessionId: string,
    readonly request: SeatRequest,
    readonly reservedAtTick: number,
    /** Unless present by then, the member is removed. */
    public expiresAtTick: number,
    readonly releaseAddress: () => void,
  ) {
    this.name = request.name;
    this.isPlayer = this.hasSeat = !request.spectate;
  }

  static unpack(packed: PackedMember, releaseAddress: () => void): Member {
    const { sessionId, request, reservedAtTick, expiresAtTick } = packed;
    const member = new Member(sessionId, request, reservedAtTick, expiresAtTick, releaseAddress);
    const { name, hasSeat, presence, tokens, lastInput, lateInputs } = packed;
    const notices = packed.notices.map((each) => ({ ...each, hasArrived: () => each.hasArrived }));
    const rest = { name, hasSeat, presence, tokens, lastInput, lateInputs, notices };
    return Object.assign(member, rest);
  }

  pack(): PackedMember {
    const { sessionId, request, reservedAtTick, expiresAtTick } = this;
    const { name, hasSeat, presence, tokens, lastInput, lateInputs } = this;
    const notices = this.notices.map((each) => ({ ...each, hasArrived: each.hasArrived() }));
    const rest = { name, hasSeat, presence, tokens, lastInput, lateInputs, notices };
    return { sessionId, request, reservedAtTick, expiresAtTick, ...rest };
  }

  send(...message: Message): void {
    this.link?.peer.send(message);
  }
}

import { InputQueue } from '../../engine/input-queue.ts';
import type { SeatRequest } from '../hosted-room.ts';
import type { Connection } from './connection.ts';

/** Someone in a room, from the reservation until they leave, across any number of connections. */
export class Member {
  name: string;
  readonly ranked: boolean;
  /** Came to play. Such a member may lose the seat, as after a run, and ask for it again. */
  readonly isPlayer: boolean;
  hasSeat: boolean;
  /** `away` is a dropped member whose place is kept. */
  presence: 'expected' | 'present' | 'away' = 'expected';
  /** The buttons for the tick being simulated. */
  buttons = 0;

  readonly inputs = new InputQueue();
  lateInputs = 0;
  connection: Connection | undefined;
  /** The last acknowledged token, then any handed out since that may not have arrived. */
  tokens: string[] = [];
  nextName: string | undefined;
  mayRenameAtTick = 0;

  constructor(
    readonly sessionId: string,
    request: SeatRequest,
    /** Unless present by then, the member is removed. */
    public expiresAtTick: number,
    readonly releaseAddress: () => void,
  ) {
    this.name = request.name;
    this.ranked = request.ranked;
    this.isPlayer = this.hasSeat = !request.spectate;
  }
}

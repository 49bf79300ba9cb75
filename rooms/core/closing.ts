import type { Match } from '../../engine/match.ts';
import { CloseCode, type RoomEnd } from '../../schema/messages.ts';
import type { Departure, RoomSetup } from '../hosted-room.ts';
import { IDLE_SECONDS } from '../limits.ts';
import type { Members } from './members.ts';
import type { Outlet } from './peer.ts';
import type { Results } from './results.ts';

/** How each ending closes the sockets. Clients reconnect after any code that they do not know. */
const CLOSES: Record<RoomEnd, readonly [code: number, reason: string]> = {
  empty: [CloseCode.ROOM_CLOSED, 'Everyone has left.'],
  operator: [CloseCode.ROOM_CLOSED, 'An operator closed this room.'],
  idle: [CloseCode.ROOM_CLOSED, `Nobody has played here for ${IDLE_SECONDS / 60} minutes.`],
  reclaimed: [CloseCode.ROOM_CLOSED, 'Nobody was playing here, and the server needed the room.'],
  called_off: [CloseCode.ROOM_CLOSED, 'Someone did not come, so the match is called off.'],
  failed: [CloseCode.ROOM_FAILED, 'This room hit an error and was closed.'],
  stopping: [CloseCode.SERVER_STOPPING, 'The server is stopping.'],
};

interface ClosingParts extends Pick<RoomSetup, 'roomId' | 'services'> {
  match: Match;
  members: Members;
  results: Results;
  outlet: Outlet;
  guard(work: () => void): void;
}

/** The end of a room: every game is scored and told, and only then do the sockets close. */
export class Closing {
  hasBegun = false;
  /** Never rejects. */
  readonly done: Promise<Departure>;
  private resolve: (end: Departure) => void = () => {};

  constructor(private readonly parts: ClosingParts) {
    // It starts in a later turn, so that whatever asked for it finds the room as it was.
    const begun = new Promise<Departure>((resolve) => (this.resolve = resolve));
    this.done = begun.then((end) => this.shutDown(end));
  }

  begin(end: Departure): void {
    this.hasBegun = true;
    this.parts.members.isAdmitting = false;
    this.resolve(end);
  }

  private async shutDown(end: Departure): Promise<Departure> {
    const { outlet, services, roomId } = this.parts;
    if (end !== 'moved') await this.endGames(end);
    await outlet.dispose().catch((error: unknown) => {
      services.log.error({ err: error, roomId }, 'Room not disposed of');
    });
    return end;
  }

  /** Each step is guarded by itself, so that one player's failure costs no other their result. */
  private async endGames(end: RoomEnd): Promise<void> {
    const { parts } = this;
    const { match, members, results, outlet } = parts;
    const everyone = [...members.all.values()];
    parts.guard(() => match.abandon());
    for (const member of everyone) parts.guard(() => members.stand(member));
    await results.told();
    outlet.broadcast(['closing', { cause: end }]);
    for (const member of everyone) parts.guard(() => members.expel(member, ...CLOSES[end]));
  }
}

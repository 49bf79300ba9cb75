import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import { variantOf } from '../../engine/options.ts';
import type { RoomSetup } from '../hosted-room.ts';
import type { Seeker } from '../listing.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

/** An opponent who is gone this soon after reserving a seat has walked out. */
const WALK_OUT_SECONDS = 10;
/** One is a change of mind. */
const WALK_OUTS_TO_BE_WARY = 2;
const WARY_SECONDS = 30;
const STEADY_SECONDS = 3;

type SeekingRoom = Seeker & { roomId: string };

/**
 * The room to which the player of `roomId` should move, if any. Every room works out the same
 * pairs, so only one player of each pair moves.
 */
export function roomToMoveTo(roomId: string, rooms: SeekingRoom[]): string | undefined {
  const hostsFirst = rooms.toSorted(
    (a, b) =>
      Number(b.isPractising) - Number(a.isPractising) ||
      Number(b.isWary) - Number(a.isWary) ||
      (a.roomId < b.roomId ? -1 : 1),
  );
  const hosts: SeekingRoom[] = [];
  for (const room of hostsFirst) {
    const suits = (host: SeekingRoom) =>
      (!host.isWary || room.isSteady) && (!room.isWary || host.isSteady);
    const index = room.isPractising ? -1 : hosts.findIndex(suits);
    const [host] = index < 0 ? [] : hosts.splice(index, 1);
    if (room.roomId === roomId) return host?.roomId;
    if (!host) hosts.push(room);
  }
}

/** Finds an opponent for someone who is alone in a public room of a game that needs more. */
export class Pairing {
  private walkOuts = { count: 0, untilTick: 0 };

  constructor(
    private readonly match: Match,
    private readonly members: Members,
    private readonly setup: RoomSetup,
  ) {}

  /** Whether the matchmaker may send someone here who did not ask for this very room. */
  get takesStrangers(): boolean {
    if (this.match.flow.isBusy) return false;
    const { loneMember } = this;
    return !loneMember || (loneMember.presence === 'present' && !this.isWary);
  }

  get seeker(): Seeker | undefined {
    const { loneMember, members, match, isWary } = this;
    if (loneMember?.presence !== 'present' || !members.isAdmitting) return;
    if (!members.hasPlaceFor({ spectate: false }) && !members.unusedReservation) return;
    const isSteady = this.hasStayed(loneMember, STEADY_SECONDS);
    return { isPractising: match.flow.phase !== 'waiting', isSteady, isWary };
  }

  onRemove(member: Member): void {
    if (!this.loneMember || !member.isPlayer || this.hasStayed(member, WALK_OUT_SECONDS)) return;
    const { tick, game } = this.match;
    const earlier = tick < this.walkOuts.untilTick ? this.walkOuts.count : 0;
    this.walkOuts = { count: earlier + 1, untilTick: tick + ticksIn(game, WARY_SECONDS) };
  }

  /** Sends `move` if this room's player is the one of a pair who should. */
  async seek(): Promise<void> {
    if (this.seeker?.isPractising !== false) return;
    const { game, options } = this.match;
    const rooms = await this.setup.services.seekingRooms(game.name, variantOf(options));
    const seekers = rooms.flatMap(({ roomId, metadata: { seeker } }) =>
      seeker ? { ...seeker, roomId } : [],
    );
    const roomId = roomToMoveTo(this.setup.roomId, seekers);
    // Someone may have come while the rooms were being listed.
    if (roomId && this.seeker?.isPractising === false) this.loneMember?.send('move', { roomId });
  }

  private get loneMember(): Member | undefined {
    const player = this.setup.isPrivate ? undefined : this.match.flow.lonePlayer;
    return player && this.members.all.get(player.sessionId);
  }

  private get isWary(): boolean {
    return this.walkOuts.count >= WALK_OUTS_TO_BE_WARY && this.match.tick < this.walkOuts.untilTick;
  }

  private hasStayed({ reservedAtTick }: Member, seconds: number): boolean {
    return this.match.tick - reservedAtTick >= ticksIn(this.match.game, seconds);
  }
}

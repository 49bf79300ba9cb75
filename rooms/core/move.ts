import { Hold } from '../hold.ts';
import type { HostedRoom } from '../hosted-room.ts';
import { ARRIVALS_AWAITED_MS } from '../limits.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';
import type { PackedRoom } from './packing.ts';
import type { Results } from './results.ts';

interface MoveParts {
  label: string;
  members: Members;
  results: Results;
  endRest(): void;
  pack(): PackedRoom;
  go(seconds: number): void;
  relist(version: number): void;
  /** For someone who was there before the move, and has not come in time. */
  onMissing(member: Member): void;
}

const isComing = ({ presence, link }: Member) => presence === 'present' && !link;

/** Holds a room still: while it is being handed over, and then until its players have followed. */
export class Move extends Hold implements NonNullable<HostedRoom['moving']> {
  readonly label: string;
  isFrozen = false;
  /** Only while it waits for them. */
  private awaited: Set<Member> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: MoveParts) {
    super();
    this.label = parts.label;
  }

  get isSettled(): boolean {
    const { members, results } = this.parts;
    // A reservation names this process, and a socket that has just opened may lack its new token.
    const isHalfwayIn = ({ presence, link }: Member) =>
      presence === 'expected' || (presence === 'present' && !link?.peer.isSynced);
    const everyone = [...members.all.values()];
    return !this.isOn && everyone.length > 0 && !everyone.some(isHalfwayIn) && results.haveArrived;
  }

  get isUnvisited(): boolean {
    return this.awaited !== undefined && !this.timer;
  }

  async pack(): Promise<PackedRoom> {
    this.parts.endRest();
    this.begin();
    this.isFrozen = true;
    await this.parts.results.told();
    return this.parts.pack();
  }

  stay(version?: number): void {
    if (version) this.parts.relist(version);
    this.isFrozen = false;
    if (!this.isUnvisited) this.goOn();
  }

  go(seconds: number): void {
    this.begin();
    this.parts.go(seconds);
  }

  /** Call it in a room that has just been unpacked. */
  awaitPlayers(): void {
    this.begin();
    const everyone = [...this.parts.members.all.values()];
    this.awaited = new Set(everyone.filter((member) => member.hasSeat && isComing(member)));
  }

  noteArrival(member: Member): void {
    if (!this.awaited) return;
    this.awaited.delete(member);
    this.timer ??= setTimeout(() => this.goOn(), ARRIVALS_AWAITED_MS);
    if (this.awaited.size === 0) this.goOn();
  }

  private goOn(): void {
    if (this.isFrozen) return;
    clearTimeout(this.timer);
    this.awaited = undefined;
    this.end();
    for (const member of this.parts.members.all.values()) {
      if (isComing(member)) this.parts.onMissing(member);
    }
  }
}

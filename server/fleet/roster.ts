import { matchMaker } from 'colyseus';
import type { RoomHost } from '../room-host.ts';
import type { RedisLink } from './redis-link.ts';

const ROSTER_KEY = 'coinop:processes';
/** A process that has not signed the roster for this long is sent no players. */
const SILENT_MS = 3000;

interface Entry {
  rooms: number;
  hasCapacity: boolean;
  /** By Redis's clock, so that the machines' clocks need not agree. */
  signedAtMs: number;
}

export interface Peer extends Entry {
  processId: string;
  silentMs: number;
}

/** The other processes: how loaded each is, and whether it answers. */
export class Roster {
  peers = new Map<string, Peer>();
  /** Set when this process was missing from the roster, so that its listings may be too. */
  wasForgotten = false;
  /** Those that let a call go unanswered, with what they had last signed. */
  private readonly doubted = new Map<string, number | undefined>();
  private hasLeft = false;

  constructor(
    private readonly link: RedisLink,
    private readonly host: RoomHost,
  ) {}

  /** A process that is not on the roster yet has only just started. */
  answers(processId: string): boolean {
    const silentMs = this.peers.get(processId)?.silentMs ?? 0;
    // Just after an outage everyone has been silent, and the first to sign must not drop the rest.
    const isSilent = silentMs >= SILENT_MS && this.link.isSettled;
    return this.link.isUp && !isSilent && !this.doubted.has(processId);
  }

  /** Spares the next caller the wait, until that process signs again. */
  doubt(processId: string): void {
    this.doubted.set(processId, this.peers.get(processId)?.signedAtMs);
  }

  get silentPeers(): Peer[] {
    return [...this.peers.values()].filter((peer) => peer.silentMs >= SILENT_MS);
  }

  /** Writes this process's entry and reads the others'. False if Redis did not take it. */
  async sign(): Promise<boolean> {
    return (await this.link.attempt(this.exchange())) ?? false;
  }

  async strike(processId: string): Promise<void> {
    this.hasLeft ||= processId === matchMaker.processId;
    await this.link.attempt(this.link.commands.hdel(ROSTER_KEY, processId));
  }

  private async exchange(): Promise<boolean> {
    const { commands } = this.link;
    const [seconds, microseconds] = await commands.time();
    if (this.hasLeft) return false;
    const nowMs = Number(seconds) * 1000 + Number(microseconds) / 1000;
    const own: Entry = {
      rooms: this.host.roomCount,
      hasCapacity: !this.host.refusal(),
      signedAtMs: nowMs,
    };
    const [added, entries] = await Promise.all([
      commands.hset(ROSTER_KEY, matchMaker.processId, JSON.stringify(own)),
      commands.hgetall(ROSTER_KEY),
    ]);
    this.wasForgotten ||= added > 0;

    this.peers = new Map();
    for (const [processId, json] of Object.entries(entries)) {
      if (processId === matchMaker.processId) continue;
      const entry = JSON.parse(json) as Entry;
      this.peers.set(processId, { ...entry, processId, silentMs: nowMs - entry.signedAtMs });
    }
    for (const [processId, signedAtMs] of this.doubted) {
      if (this.peers.get(processId)?.signedAtMs !== signedAtMs) this.doubted.delete(processId);
    }
    return true;
  }
}

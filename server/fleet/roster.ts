import { ownProcessId } from '../../rooms/colyseus/server.ts';
import { sleep } from '../deadline.ts';
import type { GameOffer } from '../games.ts';
import type { RoomHost } from '../room-host.ts';
import type { FirstRelease } from './first-release.ts';
import { type Headcount, headcountOf } from './headcount.ts';
import type { RedisLink } from './redis-link.ts';
import { channelOf, ROSTER_KEY } from './redis-names.ts';

/** A process that has not signed the roster for this long is sent no players. */
const SILENT_MS = 3000;
const SIGNING_GAP_MS = 25;

/** What a process says of itself. The first release gives no headcount. */
export interface Load extends Partial<Headcount> {
  rooms: number;
  hasCapacity: boolean;
  /** If it is full, but would close a room to open another: how long that one has been idle. */
  idleSeconds?: number;
  games: readonly GameOffer[];
  /** It is stopping, or has been emptied. */
  isLeaving?: boolean;
  /** Of the rooms and parties that it can unpack. The first release has none. */
  labels?: readonly string[];
}

/** As it is in Redis. The first release lists no games. */
interface Entry extends Omit<Load, 'games'>, Partial<Pick<Load, 'games'>> {
  /** By Redis's clock, so that the machines' clocks need not agree. */
  signedAtMs: number;
}

export interface Peer extends Load {
  processId: string;
  isFirstRelease: boolean;
  signedAtMs: number;
  silentMs: number;
}

export function loadOf(host: RoomHost): Load {
  return {
    ...headcountOf(host.listings()),
    rooms: host.roomCount,
    hasCapacity: !host.refusal(),
    idleSeconds: host.reclaimable()?.idleSeconds,
    games: host.games,
    isLeaving: host.isDraining || host.isEmptied,
    labels: host.labels,
  };
}

/** The other processes: how loaded each is, and whether it answers. */
export class Roster {
  peers = new Map<string, Peer>();
  /** Those that let a call go unanswered, with what they had last signed. */
  private readonly unresponsive = new Map<string, number | undefined>();
  private hasSigned = false;
  private hasLeft = false;
  private hasNews = false;
  private signing: Promise<void> | undefined;

  constructor(
    private readonly link: RedisLink,
    private readonly host: RoomHost,
    private readonly firstRelease: FirstRelease,
  ) {}

  /** A process that is not on the roster yet has only just started. */
  answers(processId: string): boolean {
    const silentMs = this.peers.get(processId)?.silentMs ?? 0;
    // Just after an outage everyone has been silent, and the first to sign must not drop the rest.
    const isSilent = silentMs >= SILENT_MS && this.link.isSettled;
    return this.link.isUp && !isSilent && !this.unresponsive.has(processId);
  }

  /** Spares the next caller the wait, until that process signs again. */
  markUnresponsive(processId: string): void {
    this.unresponsive.set(processId, this.peers.get(processId)?.signedAtMs);
  }

  get answeringPeers(): Peer[] {
    return [...this.peers.values()].filter((peer) => this.answers(peer.processId));
  }

  get silentPeers(): Peer[] {
    return [...this.peers.values()].filter((peer) => peer.silentMs >= SILENT_MS);
  }

  /** It is no longer connected to Redis. */
  async hasHungUp(processId: string): Promise<boolean> {
    const { link } = this;
    const listeners = await link.attempt(link.commands.pubsub('NUMSUB', channelOf(processId)));
    return listeners?.[1] === 0;
  }

  /** Writes this process's entry and reads the others'. False if Redis did not take it. */
  async sign(): Promise<boolean> {
    // A process that Redis refuses anything stays silent, so that the others go round it.
    return this.link.isUp && ((await this.link.attempt(this.exchange())) ?? false);
  }

  /** For news that comes in bursts. The first is signed at once. */
  signSoon(): void {
    this.hasNews = true;
    this.signing ??= (async () => {
      while (this.hasNews) {
        this.hasNews = false;
        await Promise.all([this.sign(), sleep(SIGNING_GAP_MS)]);
      }
      this.signing = undefined;
    })();
  }

  async remove(processId: string): Promise<void> {
    this.hasLeft ||= processId === ownProcessId();
    await this.link.attempt(this.link.commands.hdel(ROSTER_KEY, processId));
  }

  private async exchange(): Promise<boolean> {
    const { commands } = this.link;
    const [seconds, microseconds] = await commands.time();
    if (this.hasLeft) return false;
    const nowMs = Number(seconds) * 1000 + Number(microseconds) / 1000;
    const own: Entry = { ...loadOf(this.host), signedAtMs: nowMs };
    const [added, entries] = await Promise.all([
      commands.hset(ROSTER_KEY, ownProcessId(), JSON.stringify(own)),
      commands.hgetall(ROSTER_KEY),
    ]);
    // Its entry had gone, so listings may have gone too.
    if (added > 0 && this.hasSigned) this.link.unsettle();
    this.hasSigned = true;

    this.peers = new Map();
    for (const [processId, json] of Object.entries(entries)) {
      if (processId === ownProcessId()) continue;
      const entry = JSON.parse(json) as Entry;
      this.peers.set(processId, {
        ...entry,
        processId,
        games: entry.games ?? this.firstRelease.games,
        isFirstRelease: !entry.games,
        silentMs: nowMs - entry.signedAtMs,
      });
    }
    for (const [processId, signedAtMs] of this.unresponsive) {
      if (this.peers.get(processId)?.signedAtMs !== signedAtMs) this.unresponsive.delete(processId);
    }
    return true;
  }
}

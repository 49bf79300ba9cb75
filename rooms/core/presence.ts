import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import { CloseCode, RECONNECT_SECONDS } from '../../schema/messages.ts';
import { LOADING_SECONDS, PLAYER_SILENCE_MS, SPECTATOR_SILENCE_MS } from '../limits.ts';
import type { Ticker } from '../ticker.ts';
import { Heartbeat } from './heartbeat.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';
import type { Peer } from './peer.ts';

/** The acknowledged token and the newest other one. */
const TOKENS_KEPT = 2;
/** A tick may come this much after its time, and so be the one on which something is due. */
const TIMER_SLACK_MS = 2;

/** Which members are there: their sockets, silences, drops and returns. */
export class Presence {
  constructor(
    private readonly match: Match,
    private readonly members: Members,
    private readonly ticker: Pick<Ticker, 'listenedMs'>,
  ) {}

  /** Until a socket may need a ping, or be silent. At most 0 if one does, or someone is missing. */
  get ticksUntilDue(): number {
    let dueAtMs = Infinity;
    for (const { presence, restsUntilMs } of this.members.all.values()) {
      if (presence !== 'present') return 0;
      dueAtMs = Math.min(dueAtMs, restsUntilMs);
    }
    return Math.ceil((dueAtMs - TIMER_SLACK_MS - this.ticker.listenedMs) / this.match.game.tickMs);
  }

  /** Nobody, if the socket has been replaced or its member has gone. */
  memberOn(peer: Peer): Member | undefined {
    const { member } = peer;
    return member?.link?.peer === peer ? member : undefined;
  }

  /** Taking over from a socket that was still being heard is no drop. */
  connect(peer: Peer): void {
    const member = this.members.all.get(peer.sessionId);
    if (!member) return peer.cut();
    const { link } = member;
    link?.peer.close(CloseCode.REPLACED, 'This seat was taken up on a newer connection.');
    member.link = {
      peer,
      heartbeat: new Heartbeat(peer, this.ticker.listenedMs, link?.heartbeat.roundTripMs),
    };
    peer.member = member;
    peer.isBatched = peer.isSparse && !member.isPlayer;
    member.tokens.splice(TOKENS_KEPT - 1, 1, peer.token);
    const isFollowingMove = member.presence === 'present' && !link;
    if (!isFollowingMove) this.letGo(member);
    if (peer.isLoading) this.markAway(member);
  }

  /** The client is about to be sent the whole state. */
  acknowledge(member: Member, peer: Peer): void {
    member.tokens = [peer.token];
    member.link?.heartbeat.hear(this.ticker.listenedMs);
    if (member.presence === 'expected') {
      member.presence = 'present';
      if (member.hasSeat) this.members.sit(member);
    } else if (peer.isLoading && member.hasSeat) {
      // Bounded from the start of the outage too, so that reloading again cannot stretch it.
      const fromTick = Math.min(this.match.tick, member.expiresAtTick);
      member.loadingUntilTick = fromTick + ticksIn(this.match.game, LOADING_SECONDS);
    } else {
      this.markPresent(member);
    }
  }

  /** Any frame from a synced client. */
  hear(member: Member, isPong: boolean): void {
    const { link } = member;
    const { listenedMs } = this.ticker;
    if (isPong) link?.heartbeat.hearPong(listenedMs);
    if (!link?.peer.isSynced) return;
    link.heartbeat.hear(listenedMs);
    member.restsUntilMs = link.heartbeat.dueAtMs(PLAYER_SILENCE_MS);
  }

  disconnect(member: Member): void {
    member.link = undefined;
    this.letGo(member);
    this.markAway(member);
  }

  /** Call it before a tick. `patchGapMs` is the time until the next patch, if this tick has one. */
  check(patchGapMs: number | undefined): void {
    const { tick } = this.match;
    const { listenedMs } = this.ticker;
    const lookAheadMs = listenedMs + (patchGapMs ?? 0);
    for (const member of this.members.all.values()) {
      // This spares most members most ticks, which is a large part of what they cost.
      if (member.presence === 'present' && lookAheadMs < member.restsUntilMs) continue;
      const { link } = member;
      if (link && member.presence !== 'expected') {
        const { heartbeat, peer } = link;
        const limitMs = member.hasSeat ? PLAYER_SILENCE_MS : SPECTATOR_SILENCE_MS;
        heartbeat.pingIfDue(listenedMs, limitMs, peer.isSynced ? patchGapMs : undefined);
        if (tick < member.loadingUntilTick) continue;
        if (heartbeat.isSilent(listenedMs, limitMs)) this.markAway(member);
        else if (peer.isSynced) this.markPresent(member);
        member.restsUntilMs = heartbeat.dueAtMs(limitMs);
      }
      if (member.presence !== 'present' && tick >= member.expiresAtTick) this.giveUp(member);
    }
  }

  /** Players who keep sending are otherwise never pinged, and their round trips grow stale. */
  pingPlayers(): void {
    for (const { link, hasSeat } of this.members.all.values()) {
      if (hasSeat && link?.peer.isSynced) link.heartbeat.pingIfDue(this.ticker.listenedMs, 0);
    }
  }

  /** A client sends its input again on a new socket. Through a mere silence it is kept. */
  private letGo(member: Member): void {
    member.loadingUntilTick = member.lastInput = 0;
    this.match.releaseInput(member.sessionId);
  }

  private markAway(member: Member): void {
    if (member.presence !== 'present') return;
    member.presence = 'away';
    member.expiresAtTick = this.match.tick + ticksIn(this.match.game, RECONNECT_SECONDS);
    this.match.setAway(member.sessionId, member.expiresAtTick);
  }

  private markPresent(member: Member): void {
    if (member.presence !== 'away') return;
    member.presence = 'present';
    this.match.setAway(member.sessionId, 0);
  }

  /** A silent client gets no close code: if it wakes, it asks to reconnect and is told why not. */
  private giveUp(member: Member): void {
    const peer = member.link?.peer;
    if (!peer?.isSynced) return this.members.expelLateComer(member);
    peer.cut();
    this.members.remove(member);
  }
}

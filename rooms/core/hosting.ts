import { z } from 'zod';
import { Series } from '../../engine/flows/series.ts';
import type { Match } from '../../engine/match.ts';
import { OptionError } from '../../engine/options.ts';
import { CloseCode, type HostRequest } from '../../schema/messages.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

const requestShape: z.ZodType<HostRequest> = z.strictObject({
  options: z.record(z.string(), z.unknown()).optional(),
  cup: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
  plays: z.boolean().optional(),
  remove: z.string().optional(),
});

function parseRequest(bytes: Uint8Array): HostRequest | undefined {
  try {
    return requestShape.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

/** Who runs a private room's series, and what they ask for. Any other room has no host. */
export class Hosting {
  private readonly series: Series | undefined;

  constructor(
    private readonly match: Match,
    private readonly members: Members,
    isPrivate: boolean,
  ) {
    if (isPrivate && match.flow instanceof Series) this.series = match.flow;
    this.series?.setHost(this.series.state.host ?? '');
  }

  isHost({ sessionId }: Member): boolean {
    return this.series?.state.host === sessionId;
  }

  /** Whoever opened the room is its host, even as a spectator. Then the player who came first. */
  chooseHost(): void {
    const { series, members } = this;
    if (!series || members.all.has(series.state.host ?? '')) return;
    const able = [...members.all.values()].filter(
      (each) => each.isPlayer || !each.request.isInvited,
    );
    const next = able.find((each) => each.presence === 'present') ?? able[0];
    series.setHost(next?.sessionId ?? '');
  }

  /** The host's `ready`. */
  start(): void {
    if (this.members.isAdmitting && !this.match.flow.isInPlay) this.series?.start();
  }

  request(member: Member, bytes: Uint8Array): void {
    const message = this.carryOut(member, bytes);
    if (message) member.send('host_refused', { message });
  }

  /** Returns why not, if it does not. */
  private carryOut(host: Member, bytes: Uint8Array): string | undefined {
    const { series, members } = this;
    if (!series || !this.isHost(host)) return 'Only the host of a private room can do that.';
    const request = parseRequest(bytes);
    if (!request)
      return 'Send JSON with any of "options" (an object), "cup" (a list), "plays" (a boolean) and "remove" (a session id).';
    const { remove, plays, ...plan } = request;
    const removed = remove === undefined ? undefined : members.all.get(remove);
    if (remove !== undefined && (!removed || removed === host)) {
      return 'Nobody else here has that session id.';
    }

    const isOnlyRemoval = removed && Object.keys(request).length === 1;
    if (!isOnlyRemoval) {
      if (series.isInPlay) return 'That must wait until this match is over.';
      const wantsSeat = plays === true && !host.hasSeat;
      if (wantsSeat && !host.isPlayer) return 'A spectator cannot take a seat.';
      if (wantsSeat && members.seatsTaken >= this.match.game.seats.max)
        return 'Every seat is taken.';
      try {
        series.plan(plan);
      } catch (error) {
        if (error instanceof OptionError) return error.message;
        throw error;
      }
      if (wantsSeat) members.reseat(host);
      if (plays === false) members.stand(host);
    }
    if (removed) members.expel(removed, CloseCode.REMOVED, 'The host removed you.');
  }
}

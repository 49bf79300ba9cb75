import { ticksIn } from '../../engine/game.ts';
import type { Match } from '../../engine/match.ts';
import { decodeCommand, decodeInput, MAX_INPUT_LEAD_MS } from '../../schema/input.ts';
import { COMMANDS_PER_SECOND } from '../limits.ts';
import type { RoomObserver } from '../services.ts';
import type { EvenDelay } from './even-delay.ts';
import type { Hosting } from './hosting.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

/** After a move, what a player held counts for this long unless they send it again. */
const CARRIED_INPUT_SECONDS = 0.5;

/** What players ask of the game: inputs, commands, `ready`, and a host's requests. */
export class Controls {
  /** When someone last did any of that, or sat down. Repeating an input does not count. */
  playedAtTick = 0;
  private readonly maxLeadTicks: number;
  /** The tick on which each input that came with a move is released. */
  private carried: Map<Member, number> | undefined;

  constructor(
    private readonly match: Match,
    private readonly members: Members,
    private readonly hosting: Hosting,
    private readonly observer: RoomObserver,
    private readonly evenDelay?: EvenDelay,
  ) {
    this.maxLeadTicks = ticksIn(match.game, MAX_INPUT_LEAD_MS / 1000);
  }

  /** A client that lets go while its room moves says nothing of it: it expects a drop's release. */
  carryInputs(): void {
    const { match, members } = this;
    this.carried = new Map();
    for (const member of members.all.values()) {
      const due = match.players[match.seatOf(member.sessionId)]?.inputs.queued.changes.at(-1);
      const lastTick = Math.max(match.tick, due?.tick ?? 0);
      this.carried.set(member, lastTick + ticksIn(match.game, CARRIED_INPUT_SECONDS));
    }
  }

  releaseThoseDue(): void {
    if (!this.carried) return;
    for (const [member, tick] of this.carried) {
      if (this.match.tick < tick) continue;
      this.carried.delete(member);
      member.lastInput = 0;
      this.match.releaseInput(member.sessionId);
    }
  }

  /** `nowTick` is ahead of the match while the room rests. Returns whether the input came late. */
  input(member: Member, bytes: Uint8Array, nowTick: number): boolean {
    const { match } = this;
    this.carried?.delete(member);
    const { input, tick: stamp = nowTick + 1 } = decodeInput(bytes, match.game.input.bytes);
    const isLate = stamp <= nowTick;
    if (isLate) member.lateInputs++;
    this.observer.inputReceived(isLate);
    // A reloaded page sends its first input once it has drawn the game.
    member.loadingUntilTick = 0;
    if (member.hasSeat && input !== member.lastInput) this.playedAtTick = nowTick;
    member.lastInput = input;
    const tick = Math.max(nowTick + 1, Math.min(stamp, nowTick + this.maxLeadTicks));
    match.input(member.sessionId, input, this.evenDelay?.tickFor(member, tick) ?? tick);
    return isLate;
  }

  command(member: Member, bytes: Uint8Array): void {
    const { match } = this;
    const second = Math.floor(match.tick / ticksIn(match.game, 1));
    if (member.commandCount.second !== second) member.commandCount = { second, count: 0 };
    const command = decodeCommand(match.game.commands, bytes);
    if (!command || !member.hasSeat || ++member.commandCount.count > COMMANDS_PER_SECOND) return;
    this.playedAtTick = match.tick;
    match.command(member.sessionId, command.name, command.value);
  }

  host(member: Member, bytes: Uint8Array): void {
    if (this.hosting.isHost(member)) this.playedAtTick = this.match.tick;
    this.hosting.request(member, bytes);
  }

  ready(member: Member): void {
    const { match, members } = this;
    if (this.hosting.isHost(member)) {
      this.playedAtTick = match.tick;
      this.hosting.start();
    } else if (!member.hasSeat) {
      if (!members.reseat(member)) member.send('no_seat', undefined);
    } else if (members.isAdmitting && !match.flow.isInPlay) {
      this.playedAtTick = match.tick;
      match.ready(member.sessionId);
    }
  }
}

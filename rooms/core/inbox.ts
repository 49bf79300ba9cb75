import type { ClientMessage } from '../../schema/messages.ts';
import type { Closing } from './closing.ts';
import type { Controls } from './controls.ts';
import type { Hosting } from './hosting.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';
import type { Pace } from './pace.ts';
import type { Publisher } from './publisher.ts';

interface InboxParts {
  members: Members;
  controls: Controls;
  hosting: Hosting;
  publisher: Publisher;
  pace: Pace;
  closing: Closing;
  /** The queue's room is for one match, which starts by itself. */
  isBooked: boolean;
  guard(work: () => void): void;
}

/** Hands each message from a member to the part of the room that it is for. */
export class Inbox {
  constructor(private readonly parts: InboxParts) {}

  receive(member: Member, type: ClientMessage, bytes: Uint8Array): void {
    // These two are nearly all that comes, and neither needs the room to end its rest.
    if (type === 'input') this.takeInput(member, bytes);
    else if (type === 'clock') this.sendClock(member);
    else this.parts.guard(() => this.answer(member, type, bytes));
  }

  private takeInput(member: Member, bytes: Uint8Array): void {
    const { controls, pace, closing } = this.parts;
    if (!member.isPlayer || closing.hasBegun) return;
    const isLate = controls.input(member, bytes, pace.tick);
    // The patch that puts its client right must not wait.
    if (isLate) pace.catchUp();
  }

  private sendClock(member: Member): void {
    member.send('clock', { tick: this.parts.pace.tickWithFraction, lateInputs: member.lateInputs });
  }

  private answer(
    member: Member,
    type: Exclude<ClientMessage, 'input' | 'clock'>,
    bytes: Uint8Array,
  ): void {
    const { members, controls, hosting, publisher, closing, isBooked } = this.parts;
    if (type === 'ready' && isBooked) return;
    const mayControl = member.isPlayer || hosting.isHost(member);
    if (type === 'resync') publisher.greet(member);
    else if (type === 'name') members.askForName(member, new TextDecoder().decode(bytes));
    else if (mayControl && !closing.hasBegun) controls[type](member, bytes);
  }
}

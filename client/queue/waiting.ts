import type { BanNotice } from '../../schema/players.ts';
import {
  PARTY_ROOM,
  type PartyView,
  QUEUE_ROOM,
  type SearchProgress,
  type SearchTerms,
  type SeatReservation,
  type StopReason,
} from '../../schema/queue.ts';
import type { Problem } from '../shell/problems.ts';
import { every } from '../ui/lifetime.ts';
import { PartyLink, type PartyListener, type PartyMessage } from './party-link.ts';

/** A search is told of each second, so this many looks without a word mean a dead socket. */
const SILENT_LOOKS = 5;
const LOOK_MS = 2000;

/** A ticket for a game, a new party, or the party with a code. */
export type Goal = { ticketFor: string } | { newPartyFor: string } | { code: string };

export interface WaitingListener {
  onChange(): void;
  onSeat(seat: SeatReservation): void;
  /** The match of that seat will not be played. */
  onCalledOff(seat: SeatReservation): void;
  onStop(reason: StopReason): void;
  onAnnouncement(text: string): void;
}

/** What this page knows of its ticket or its party. It outlasts the screens. */
export class Waiting {
  view: PartyView | undefined;
  progress: SearchProgress | undefined;
  /** Why the last search did not start, or ended. */
  stop: StopReason | undefined;
  /** Why there is no socket. Once it has ended, that is for good. */
  problem: Problem | undefined;
  ban: BanNotice | undefined;
  private sessionId = '';
  private seat: SeatReservation | undefined;
  private silentLooks = 0;
  private readonly life = new AbortController();
  private readonly link: PartyLink;

  constructor(
    public goal: Goal,
    private readonly listener: WaitingListener,
  ) {
    this.link = new PartyLink(this.linkListener(), this.life.signal);
    every(LOOK_MS, this.life.signal, () => {
      if (this.isSearching && ++this.silentLooks > SILENT_LOOKS) this.link.renew();
    });
  }

  /** Of the page that shows it. */
  get path(): string {
    const { goal } = this;
    if ('ticketFor' in goal) return `/ranked/${goal.ticketFor}`;
    return 'code' in goal ? `/party/${goal.code}` : '/party';
  }

  get isParty(): boolean {
    return !('ticketFor' in this.goal);
  }

  get isSearching(): boolean {
    return this.view?.status === 'searching' && !this.hasEnded;
  }

  get hasEnded(): boolean {
    return this.life.signal.aborted;
  }

  get leads(): boolean {
    return this.isOwn(this.view?.leader);
  }

  isOwn(sessionId?: string): boolean {
    return sessionId === this.sessionId;
  }

  /** Starts the search, or stops it. */
  toggleSearch(): void {
    this.link.send('ready');
  }

  choose(terms: SearchTerms): void {
    this.link.send('choose', JSON.stringify(terms));
  }

  end(): void {
    this.life.abort();
    this.listener.onChange();
  }

  private linkListener(): PartyListener {
    return {
      way: () => {
        const { goal } = this;
        if ('code' in goal) return { destination: { kind: 'room', roomId: goal.code } };
        if ('ticketFor' in goal) {
          return {
            destination: { kind: 'public', game: QUEUE_ROOM },
            terms: { game: goal.ticketFor },
          };
        }
        return {
          destination: { kind: 'private', game: PARTY_ROOM },
          terms: { game: goal.newPartyFor },
        };
      },
      connected: (code, sessionId) => {
        if (this.isParty) this.goal = { code };
        Object.assign(this, { sessionId, problem: undefined, silentLooks: 0 });
      },
      message: (message) => {
        this.silentLooks = 0;
        this.take(message);
        this.listener.onChange();
      },
      interrupted: (problem) => {
        // Another ticket would find a second match for someone who is in one.
        if (!this.isParty && this.seat) return this.end();
        Object.assign(this, { problem, view: undefined, progress: undefined });
        this.listener.onChange();
      },
      ended: (problem) => {
        this.problem = problem;
        this.end();
      },
    };
  }

  private take({ type, content }: PartyMessage): void {
    switch (type) {
      case 'party':
        return this.takeView(content);
      case 'searching':
        return void (this.progress = content);
      case 'seat':
        return this.listener.onSeat((this.seat = content));
      case 'refused':
        this.stop = content.reason;
        if (content.reason === 'missed' && this.seat) this.listener.onCalledOff(this.seat);
        return this.listener.onStop(content.reason);
      case 'banned':
        return void (this.ban = content);
      case 'announcement':
        return this.listener.onAnnouncement(content.text);
    }
  }

  private takeView(view: PartyView): void {
    const { seat } = this;
    if (view.status !== 'idle' || (this.view && view.game !== this.view.game))
      this.stop = undefined;
    if (view.status !== 'searching') this.progress = undefined;
    if (view.status !== 'matched') this.seat = undefined;
    this.view = view;
    if (seat && view.status === 'searching') this.listener.onCalledOff(seat);
    if (view.status === 'idle' && !this.isParty) this.end();
  }
}

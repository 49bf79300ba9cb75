import type { GameEntry } from '../../games/game-client.ts';
import type { Session } from '../../net/session.ts';
import { childLifetime, onAbort } from '../../ui/lifetime.ts';
import type { Notice, Ports, Screen } from './ports.ts';

/**
 * Where the player is: on exactly one screen, and in at most one room. Showing a screen takes the
 * last one away and leaves its room, so a caller that must not lose a place gets the next one first.
 */
export class Place {
  /** The room on the screen. */
  session: Session | undefined;
  private screen = new AbortController();

  constructor(
    private readonly ports: Ports,
    public entry: GameEntry,
    private readonly visit: AbortSignal,
  ) {
    onAbort(visit, () => this.clear());
  }

  /** Aborts when this screen goes. */
  get signal(): AbortSignal {
    return this.screen.signal;
  }

  show(screen: Screen): void {
    this.clear();
    if (this.visit.aborted) return;
    this.screen = childLifetime(this.visit);
    if (screen.kind === 'stay') this.session = screen.session;
    this.ports.page.show(screen, this.entry, this.signal);
  }

  notify(notice: Notice, signal = this.signal): void {
    this.ports.page.notify(notice, this.entry, signal);
  }

  /** Lets a reload take up the seat on this screen. */
  keepSeat(session: Session, isPrivate: boolean): void {
    const { roomId, sessionId } = session;
    const { seat } = this.ports;
    const keep = () => seat.set({ roomId, sessionId, token: session.resumeToken, isPrivate });
    keep();
    onAbort(this.signal, session.onStatus(keep), () => seat.set(undefined));
  }

  private clear(): void {
    // The screen goes first: its menu sends a changed name as it closes.
    this.screen.abort();
    this.session?.leave();
    this.session = undefined;
  }
}

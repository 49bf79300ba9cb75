import type { SeatReservation } from '../../../schema/queue.ts';
import type { GameEntry, MountGame } from '../../games/game-client.ts';
import type { SavedResult } from '../../net/saved-result.ts';
import type { Destination, Session } from '../../net/session.ts';
import { childLifetime, pause } from '../../ui/lifetime.ts';
import { type Entries, findEntry } from '../entries.ts';
import { isLostSeat, type Problem, problemOfLostSeat, REMEDIES } from '../problems.ts';
import { followRoom, isInMatch, isWaiting } from './follow-room.ts';
import { resultWatcher } from './last-result.ts';
import { Place } from './place.ts';
import type { Choices, KeptSeat, Notice, Ports, WatchResult } from './ports.ts';

/** What an address asks for. */
export interface VisitStart {
  /** Without it: a new private room if `isPrivate`, and otherwise any public one. */
  roomId?: string;
  isPrivate: boolean;
  spectate: boolean;
  /** By a click in the page, so the player has had the chance to give a name. */
  chosen: boolean;
  /** In that room, from the queue. */
  seat?: SeatReservation;
}

/** A place to ask for. */
interface Request {
  destination: Destination;
  isPrivate: boolean;
  spectate?: boolean;
  /** Told to the player on getting there. */
  notices?: Notice[];
  /** Asked once the place is had. If it says no, the place is given back. */
  isStillWanted?: () => boolean;
}

/** A request that is repeated until it succeeds or is refused for good. */
interface Search extends Request {
  /** The result of the stay that a stopping server has just ended. */
  afterRestart?: WatchResult;
  onRefused?: (problem: Problem) => void;
}

/** The way through one game's rooms: looking for a place, staying, and moving on. */
export class Visit {
  private readonly place: Place;
  /** Whether the room that the player is in, or last was in or asked for, is private. */
  private isPrivate = false;
  /** It goes on while the player watches another room. */
  private search: { request: Search; life: AbortController; showProgress: () => void } | undefined;
  private isSwitching = false;

  constructor(
    private readonly ports: Ports,
    private readonly entries: Entries,
    entry: GameEntry,
    private readonly signal: AbortSignal,
  ) {
    this.place = new Place(ports, entry, signal);
  }

  async start({ roomId, isPrivate, spectate, chosen, seat }: VisitStart): Promise<void> {
    if (seat) return this.seek({ destination: { kind: 'seat', seat }, isPrivate: false });
    this.isPrivate = isPrivate;
    const kept = chosen || spectate ? undefined : this.ports.seat.get();
    if (kept && kept.roomId === roomId) return this.resume(kept);
    if (roomId !== undefined && !(await this.lookUp(roomId))) return;

    const request = roomId === undefined ? this.newRoom() : this.roomWithCode(roomId, { spectate });
    const play = () => void this.seek(request);
    if (chosen || spectate) return play();
    this.place.show({ kind: 'name', roomId, play });
    // Fetched while the player types.
    void this.ports.server.load(this.place.entry);
  }

  private resume({ roomId, token, sessionId, isPrivate }: KeptSeat) {
    const onRefused = (problem: Problem) => {
      if (problem !== 'expired' && problem !== 'unknown_room') return this.explain(problem);
      this.ports.seat.set(undefined);
      const result = sessionId ? resultWatcher(this.ports.server, sessionId) : undefined;
      this.explainLeaving(problemOfLostSeat(problem), roomId, result);
    };
    return this.seek({ destination: { kind: 'resume', token }, isPrivate, onRefused });
  }

  /** False if the visit ends here. When the server cannot say, the join will. */
  private async lookUp(roomId: string): Promise<boolean> {
    this.place.show({ kind: 'loading' });
    const room = await this.ports.server.findRoom(roomId, this.signal);
    if (room === 'unknown_room') this.explain(room);
    if (typeof room !== 'object') return room !== 'unknown_room' && !this.signal.aborted;
    const entry = findEntry(this.entries, room.game);
    if (!entry) this.explain('unknown_game');
    this.place.entry = entry ?? this.place.entry;
    this.isPrivate = room.private;
    return entry !== undefined && !this.signal.aborted;
  }

  private newRoom(isPrivate = this.isPrivate): Request {
    const kind = isPrivate ? 'private' : 'public';
    return { destination: { kind, game: this.place.entry.game.name }, isPrivate };
  }

  private roomWithCode(roomId: string, { spectate = false, redirect = true }): Request {
    return { destination: { kind: 'room', roomId, redirect }, isPrivate: this.isPrivate, spectate };
  }

  private async seek(search: Search): Promise<void> {
    this.search?.life.abort();
    this.isPrivate = search.isPrivate;
    const life = childLifetime(this.signal);
    let waitingFor: Problem | undefined;
    const showProgress = () => this.showProgress(search, waitingFor, life.signal);
    this.search = { request: search, life, showProgress };
    showProgress();

    while (!life.signal.aborted) {
      const problem = await this.attempt(search, life.signal);
      if (!problem) return;
      const remedy = REMEDIES[problem];
      if (typeof remedy === 'string') {
        life.abort();
        return search.onRefused
          ? search.onRefused(problem)
          : this.explain(problem, {}, search.afterRestart);
      }
      if (problem !== waitingFor) {
        waitingFor = problem;
        if (!this.place.session) showProgress();
      }
      // Up to twice as long, at random, so that a crowd does not come back all at once.
      await pause(remedy.retryMs * (1 + Math.random()), life.signal);
    }
  }

  private showProgress(search: Search, waitingFor: Problem | undefined, signal: AbortSignal) {
    const { afterRestart: watchResult, spectate } = search;
    const isRestart = [undefined, 'unreachable', 'draining'].includes(waitingFor);
    const problem = watchResult && isRestart ? 'stopping' : waitingFor;
    if (!problem) return this.place.show({ kind: 'loading' });
    const canWatch = problem === 'server_full' && !spectate;
    const choices = canWatch ? { watch: () => void this.watchMeanwhile(signal) } : {};
    this.place.show({ kind: 'problem', problem, choices, isRetrying: true, watchResult });
  }

  private async watchMeanwhile(search: AbortSignal): Promise<void> {
    const { signal, entry } = this.place;
    const rooms = await this.ports.server.publicRooms(entry.game.name, signal);
    const [room] = rooms
      .filter(({ players }) => players > 0)
      .sort((a, b) => a.spectators - b.spectators);
    if (signal.aborted) return;
    if (!room) return this.place.notify({ kind: 'nothingToWatch' });
    await this.switchTo({
      ...this.roomWithCode(room.roomId, { spectate: true }),
      isPrivate: false,
    });
    if (this.place.session) this.place.notify({ kind: 'queueing' }, search);
  }

  /** One try for another place, while the player keeps this one. */
  private async switchTo(request: Request, { isOwnIdea = true } = {}): Promise<void> {
    if (this.isSwitching) return;
    this.isSwitching = true;
    const problem = await this.attempt(request, this.place.signal);
    this.isSwitching = false;
    if (problem && isOwnIdea) this.place.notify({ kind: 'stayed', problem });
  }

  /** Gives the problem, unless the player got there or the signal aborted meanwhile. */
  private async attempt(request: Request, signal: AbortSignal): Promise<Problem | undefined> {
    const { server } = this.ports;
    const { destination, spectate = false, isStillWanted = () => true } = request;
    const unlessAborted = (problem: Problem) => (signal.aborted ? undefined : problem);
    // The code comes before the seat, so that no game starts while its player waits for a download.
    if (!(await server.load(this.place.entry)) || signal.aborted)
      return unlessAborted('not_loaded');
    const session = await server.connect(destination, spectate);
    if (typeof session === 'string') return unlessAborted(session);

    // A code may lead to another game than its link said.
    const entry = findEntry(this.entries, session.game.name) ?? this.place.entry;
    const mount = await server.load(entry);
    // Older servers redirect whatever they are told.
    const isElsewhere = session.redirected && destination.kind === 'room' && !destination.redirect;
    if (mount && !isElsewhere && !signal.aborted && isStillWanted()) {
      this.place.entry = entry;
      this.stay(session, mount, request);
      return;
    }
    session.leave();
    if (!mount) return unlessAborted('not_loaded');
    if (isElsewhere) return unlessAborted('room_full');
  }

  private stay(session: Session, mount: MountGame, request: Request): void {
    const { place } = this;
    if (!session.spectating || request === this.search?.request) this.search?.life.abort();
    this.isPrivate = request.isPrivate && !session.redirected;
    const joinIn = () => void this.switchTo(this.roomWithCode(session.roomId, { redirect: false }));
    try {
      place.show({ kind: 'stay', session, mount, joinIn });
    } catch {
      return this.explain('not_started');
    }
    if (!session.spectating) place.keepSeat(session, this.isPrivate);
    for (const notice of this.arrivalNotices(session, request)) place.notify(notice);

    followRoom(place.entry, session, place.signal, {
      move: (roomId) => {
        const isStillWanted = () => !isInMatch(session);
        const request = { ...this.roomWithCode(roomId, { redirect: false }), isStillWanted };
        if (isStillWanted()) void this.switchTo(request, { isOwnIdea: false });
      },
      noSeat: () => void this.switchTo({ ...this.newRoom(false), notices: [{ kind: 'noSeat' }] }),
      ended: (problem, told) => this.end(session, problem, told),
    });
  }

  private arrivalNotices(session: Session, request: Request): Notice[] {
    const { destination, notices } = request;
    if (session.redirected && destination.kind === 'room') {
      const watchOldRoom = () => void this.switchTo({ ...request, spectate: true });
      return [{ kind: 'redirected', watchOldRoom }];
    }
    if (notices) return notices;
    return destination.kind === 'private' ? [{ kind: 'created', roomId: session.roomId }] : [];
  }

  private end(session: Session, problem: Problem, told?: SavedResult): void {
    const { roomId, sessionId, spectating } = session;
    if (this.search?.life.signal.aborted === false) return this.search.showProgress();
    if (spectating) return this.explain(problem);
    // A host who was away to send the invitation has lost nothing, and just goes on waiting.
    if (isLostSeat(problem) && this.isPrivate && isWaiting(session)) {
      return void this.seek(this.roomWithCode(roomId, {}));
    }
    const watchResult = resultWatcher(this.ports.server, sessionId, told);
    if (problem === 'stopping') this.returnAfterRestart(roomId, watchResult);
    else this.explainLeaving(problem, roomId, watchResult);
  }

  /** A private room's code outlives a restart, so friends meet again. */
  private returnAfterRestart(roomId: string, afterRestart: WatchResult): void {
    const { isPrivate } = this;
    const seek = (request: Request, notice: Notice, onRefused?: () => void) => {
      const notices: Notice[] = [notice, { kind: 'result', watchResult: afterRestart }];
      void this.seek({ ...request, notices, afterRestart, onRefused });
    };
    const anew = () => seek(this.newRoom(isPrivate), { kind: 'restarted', isPrivate });
    if (isPrivate) seek(this.roomWithCode(roomId, { redirect: false }), { kind: 'reopened' }, anew);
    else anew();
  }

  private explainLeaving(problem: Problem, roomId: string, watchResult?: WatchResult): void {
    const canRejoin = problem === 'expired' || (problem === 'room_gone' && this.isPrivate);
    const rejoin = () => void this.seek(this.roomWithCode(roomId, {}));
    // A seat that is played in another tab has no last result yet.
    this.explain(
      problem,
      canRejoin ? { rejoin } : {},
      problem === 'replaced' ? undefined : watchResult,
    );
  }

  private explain(problem: Problem, choices: Choices = {}, watchResult?: WatchResult): void {
    if (REMEDIES[problem] === 'newGame') choices.newGame = () => void this.seek(this.newRoom());
    this.place.show({ kind: 'problem', problem, choices, isRetrying: false, watchResult });
  }
}

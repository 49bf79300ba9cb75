import type { Game } from '../../engine/game.ts';
import { type Chosen, chooseOptions, type OptionValue } from '../../engine/options.ts';
import { type DeclaredState, declaredWire } from '../../schema/declared.ts';
import type { MatchOver } from '../../schema/messages.ts';
import { DeclaredModel } from '../net/declared-model.ts';
import type { Frame } from '../net/frame.ts';
import { openSession } from '../net/open-session.ts';
import type { Destination, Session, SessionStatus, Unsubscribe } from '../net/session.ts';
import { Signal } from '../net/signal.ts';
import { serverAddress } from './server-address.ts';

/** What `connect` takes. Without `code` or `private`, it finds a public room. */
export interface ConnectOptions<World, Input> {
  /** The arcade's address, on any origin, with its base path. */
  server: string | URL;
  game: Game<World, Input>;
  name?: string;
  /** A friend's `code`. If that room is full, you get a public one. */
  code?: string;
  /** Opens a room that only its code leads to. */
  private?: boolean;
  spectate?: boolean;
  /** The game's own options, for a new or a public room. */
  options?: Partial<Chosen>;
  /** A player's, from `POST /api/players` or `/api/tokens`; or one of your own sign-in. */
  token?: string;
}

/** A place in a room. It reconnects by itself, and follows the matchmaker to an opponent. */
export interface Connection<World, Input> {
  /** What a friend needs to join. */
  readonly code: string;
  readonly status: SessionStatus;
  readonly roundTripMs: number;
  /** What to draw now, with your own input already applied. Call it as often as you draw. */
  frame(): Frame<World>;
  /** What is held from now on. A part that is left out is at rest. */
  setInput(input: Partial<Input>): void;
  /** Throws unless the game declares this command with this value. */
  command(name: string, value: OptionValue): void;
  /** Asks for the next match, or in a drop-in game for another run. */
  ready(): void;
  /** Gives up the seat. A run is scored, and a match is forfeited. */
  leave(): void;
  /** Your match or run has ended. If it is `pending`, you are told again once it is stored. */
  onResult(listener: (result: MatchOver) => void): Unsubscribe;
  onStatus(listener: (status: SessionStatus) => void): Unsubscribe;
}

/** Joins a game, and resolves once there is a frame to draw. Rejects with a `ConnectError`. */
export async function connect<World, Input>(
  request: ConnectOptions<World, Input>,
): Promise<Connection<World, Input>> {
  const { game, name, code, spectate, token } = request;
  const endpoint = serverAddress(request.server);
  const options = { ...chooseOptions(game.options, request.options), name, spectate };
  const enter = (destination: Destination) =>
    openSession<DeclaredState>({ endpoint, games: [game], destination, options, token });
  const kind = request.private ? 'private' : 'public';
  const session = await enter(code ? { kind: 'room', roomId: code } : { kind, game: game.name });
  return new LiveConnection(game, session, enter);
}

class LiveConnection<World, Input> implements Connection<World, Input> {
  private readonly results = new Signal<MatchOver>();
  private readonly statuses = new Signal<SessionStatus>();
  readonly onResult = this.results.on;
  readonly onStatus = this.statuses.on;

  private model: DeclaredModel<World>;
  private subscriptions: Unsubscribe[] = [];
  private input: Partial<Input> = {};
  private readonly commands = new Map<string, OptionValue>();
  private isMoving = false;

  constructor(
    private readonly game: Game<World, Input>,
    private session: Session<DeclaredState>,
    private readonly enter: (destination: Destination) => Promise<Session<DeclaredState>>,
  ) {
    this.model = this.follow(session);
  }

  get code(): string {
    return this.session.roomId;
  }

  get status(): SessionStatus {
    return this.session.status;
  }

  get roundTripMs(): number {
    return this.session.stats.roundTripMs;
  }

  frame(): Frame<World> {
    return this.model.frame();
  }

  setInput(input: Partial<Input>): void {
    this.session.setInput((this.input = input));
  }

  command(name: string, value: OptionValue): void {
    this.session.command(name, value);
    this.commands.set(name, value);
  }

  ready(): void {
    this.session.send('ready');
  }

  leave(): void {
    this.session.leave();
  }

  private follow(session: Session<DeclaredState>): DeclaredModel<World> {
    const moveTo = (destination: Destination) => void this.moveTo(destination);
    this.subscriptions = [
      session.onStatus((status) => this.statuses.emit(status)),
      session.onMessage('match_over', (result) => this.results.emit(result)),
      session.onMessage('match_saved', (result) => this.results.emit(result)),
      session.onMessage('move', ({ roomId }) => moveTo({ kind: 'room', roomId, redirect: false })),
      session.onMessage('no_seat', () => moveTo({ kind: 'public', game: this.game.name })),
    ];
    return new DeclaredModel(session, declaredWire(this.game));
  }

  /** The old place is kept until there is a new one, and for good if a match has begun in it. */
  private async moveTo(destination: Destination): Promise<void> {
    if (this.isMoving) return;
    this.isMoving = true;
    const next = await this.enter(destination).catch(() => undefined);
    this.isMoving = false;
    if (!next) return;
    const { status, state } = this.session;
    const isInMatch = state.phase === 'countdown' || state.phase === 'playing';
    if (status.kind === 'closed' || isInMatch) return next.leave();

    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.model.dispose();
    this.session.leave();
    this.model = this.follow((this.session = next));
    next.setInput(this.input);
    for (const [name, value] of this.commands) next.command(name, value);
  }
}

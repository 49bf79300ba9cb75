import type { RoomSummary } from '../../schema/api.ts';
import type { GameEntry } from '../games/game-client.ts';
import { formatMetres } from '../i18n/format.ts';
import { language, strings } from '../i18n/language.ts';
import type { Destination, Session } from '../net/session.ts';
import { fetchJson } from '../ui/api.ts';
import { after, onAbort, childLifetime } from '../ui/lifetime.ts';
import { flashNotice } from '../ui/notice.ts';
import { type Action, panelEvents, topPanel } from '../ui/panel.ts';
import { connect, type Failure, isRoomCode, loadNetcode } from './connect.ts';
import { type Entries, findEntry } from './entries.ts';
import { RELOAD, showLoading, showSetback } from './message-page.ts';
import { showNamePage } from './name-page.ts';
import { forgetSeat, keptSeatIn } from './resume.ts';
import type { Arrival } from './router.ts';
import type { RoomRoute } from './routes.ts';
import { type Setback, setbackOfClose } from './setbacks.ts';
import { showStay } from './stay.ts';

const t = strings({
  en: {
    newGame: 'New game',
    watch: 'Watch meanwhile',
    retrying: 'Trying again automatically…',
    queueing: 'You will get a seat as soon as one is free.',
    nothingToWatch: 'There is no public game to watch right now.',
    redirected: 'That room was full, so you have a seat in another one.',
    noSeat: 'Others took every seat in that room, so you have a seat in another one.',
    restarted: 'The server restarted, so you are in a new public room.',
    runSaved: (distance: string) => `Your run of ${distance} was saved.`,
    created: (code: string) => `Private room. Its code is ${code}`,
  },
  ja: {
    newGame: '新しく始める',
    watch: '観戦して待つ',
    retrying: '自動で再試行しています…',
    queueing: '席が空きしだい、自動で参加します。',
    nothingToWatch: 'いま観戦できるゲームはありません。',
    redirected: 'ルームが満員だったため、別のルームに参加しました。',
    noSeat: '席がすべて埋まったため、別のルームに参加しました。',
    restarted: 'サーバーが再起動したため、新しい公開ルームに移動しました。',
    runSaved: (distance) => `${distance} の記録は保存されています。`,
    created: (code) => `プライベートルームのコード：${code}`,
  },
});

/** Each wait is up to twice this, at random, so that a crowd does not come back all at once. */
const RETRY_MS: Partial<Record<Failure, number>> = { full: 2000, away: 1500, overLimit: 5000 };

interface Wish {
  destination: Destination;
  spectate?: boolean;
  /** Told to the player on getting there. */
  notice?: string;
  /** Shown in place of each failure that is retried. */
  because?: Setback;
  /** Wished for next, if the room has gone. */
  otherwise?: Wish;
}

/** A game that waits for others opens a panel, which shows the code itself. */
function announceCode({ roomId }: Session, signal: AbortSignal) {
  if (topPanel()) return;
  const shown = childLifetime(signal);
  flashNotice(t.created(roomId), shown.signal);
  panelEvents.addEventListener('change', () => shown.abort(), { signal: shown.signal });
}

/** The way through one game's rooms: looking for a seat, staying, and moving on. */
class Visit {
  private readonly query = new URLSearchParams(location.search);
  private screen?: AbortController;
  /** Apart from the screen, because it goes on while the player watches. */
  private search?: AbortController;

  constructor(
    private readonly entries: Entries,
    private entry: GameEntry,
    private readonly signal: AbortSignal,
  ) {}

  start({ roomId, spectate }: RoomRoute, { chosen, session }: Arrival) {
    const kind = this.query.has('private') ? 'private' : 'public';
    this.query.delete('private');
    const destination: Destination = roomId
      ? { kind: 'room', roomId }
      : { kind, game: this.entry.game.name };
    const enter = () => void this.seek({ destination, spectate });
    const token = chosen || spectate ? undefined : keptSeatIn(roomId);

    if (session) void this.stay(session);
    else if (token) void this.seek({ destination: { kind: 'resume', token } });
    else if (chosen || spectate || (roomId && !isRoomCode(roomId))) enter();
    else {
      showNamePage(this.entry, roomId, this.nextScreen(), enter);
      // Fetched while the player types. If that fails, `load` says so.
      this.code().catch(() => {});
    }
  }

  private nextScreen() {
    this.screen?.abort();
    this.screen = childLifetime(this.signal);
    return this.screen.signal;
  }

  private anyRoom(notice?: string): Wish {
    return { destination: { kind: 'public', game: this.entry.game.name }, notice };
  }

  private code() {
    return Promise.all([this.entry.load(), loadNetcode()]);
  }

  private async load() {
    const screen = this.nextScreen();
    showLoading(this.entry.title[language], screen);
    const code = await this.code().catch(() => undefined);
    if (screen.aborted) return;
    if (!code) this.fail('notLoaded');
    return code?.[0].mount;
  }

  private fail(setback: Setback) {
    if (this.signal.aborted) return;
    const newGame = { label: t.newGame, run: () => void this.seek(this.anyRoom()), primary: true };
    const needsReload = ['outdated', 'notLoaded', 'notStarted'].includes(setback);
    showSetback(setback, [needsReload ? RELOAD : newGame], this.nextScreen());
  }

  /** The code comes before the seat, so that no game starts while its player waits for a download. */
  private async seek(wish: Wish) {
    this.search?.abort();
    this.search = childLifetime(this.signal);
    const { signal } = this.search;
    if (await this.load()) await this.attempt(wish, signal);
  }

  private async attempt(wish: Wish, search: AbortSignal, lastFailure?: Failure) {
    const { destination, spectate = false } = wish;
    const outcome = await connect(this.entries, destination, spectate, search);
    if (!outcome) return;
    if (typeof outcome === 'object') {
      this.search?.abort();
      return this.stay(outcome, wish);
    }

    const retryMs = RETRY_MS[outcome];
    if (!retryMs) {
      forgetSeat();
      if (wish.otherwise) void this.seek(wish.otherwise);
      else this.fail(destination.kind === 'resume' ? 'expired' : outcome);
      return;
    }
    if (outcome !== lastFailure) this.wait(wish, outcome, search);
    after(retryMs * (1 + Math.random()), search, () => void this.attempt(wish, search, outcome));
  }

  private wait({ spectate, because }: Wish, failure: Failure, search: AbortSignal) {
    const screen = this.nextScreen();
    const watch: Action = {
      label: t.watch,
      run: () => void this.watch(screen, search),
      primary: true,
    };
    const setback = because ?? (failure === 'full' && spectate ? 'crowded' : failure);
    showSetback(setback, setback === 'full' ? [watch] : [], screen, t.retrying);
  }

  private async watch(screen: AbortSignal, search: AbortSignal) {
    const rooms = await fetchJson<RoomSummary[]>('/api/rooms', screen).catch(() => []);
    const ofThisGame = rooms.filter(({ game }) => game === this.entry.game.name);
    const [room] = ofThisGame.sort((a, b) => a.spectators - b.spectators);
    const outcome =
      room && (await connect(this.entries, { kind: 'room', roomId: room.roomId }, true, screen));
    if (typeof outcome !== 'object') return flashNotice(t.nothingToWatch, screen);
    await this.stay(outcome);
    flashNotice(t.queueing, search);
  }

  private async stay(session: Session, wish?: Wish) {
    this.entry = findEntry(this.entries, session.game.name) ?? this.entry;
    const mount = await this.load();
    if (!mount) return session.leave();
    const signal = this.nextScreen();
    onAbort(signal, () => session.leave());
    try {
      showStay(this.entry, session, mount, this.query, signal);
    } catch (error) {
      reportError(error);
      return this.fail('notStarted');
    }
    if (session.redirected) flashNotice(t.redirected, signal);
    else if (wish?.destination.kind === 'private') announceCode(session, signal);
    else if (wish?.notice) flashNotice(wish.notice, signal);
    this.followServer(session, signal);
  }

  /** Goes where the server sends the player, and says why a stay has ended. */
  private followServer(session: Session, signal: AbortSignal) {
    let isDraining = false;
    let savedRun = '';

    const checkStatus = () => {
      if (session.status.kind !== 'closed') return;
      const closing = setbackOfClose(session.status.code);
      const setback = isDraining && closing === 'expired' ? 'stopping' : closing;
      if (setback !== 'stopping' || session.spectating) return this.fail(setback);
      void this.seek({ ...this.anyRoom(`${t.restarted} ${savedRun}`), because: setback });
    };
    const subscriptions = [
      session.onStatus(checkStatus),
      session.onMessage('draining', () => (isDraining = true)),
      session.onMessage('run_over', ({ saved, score }) => {
        savedRun = saved && isDraining ? t.runSaved(formatMetres(score)) : '';
      }),
      session.onMessage('no_seat', () => void this.seek(this.anyRoom(t.noSeat))),
      session.onMessage('move', ({ roomId }) => {
        const destination = { kind: 'room', roomId } as const;
        void this.seek({ destination, otherwise: this.anyRoom() });
      }),
    ];
    for (const unsubscribe of subscriptions) onAbort(signal, unsubscribe);
    checkStatus();
  }
}

export function visitRoom(
  entries: Entries,
  entry: GameEntry,
  route: RoomRoute,
  arrival: Arrival,
  signal: AbortSignal,
): void {
  new Visit(entries, entry, signal).start(route, arrival);
}

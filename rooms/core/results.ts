import { seriesOf } from '../../engine/flows/declare.ts';
import type { Game } from '../../engine/game.ts';
import type { Finish } from '../../engine/live-play.ts';
import type { Match } from '../../engine/match.ts';
import type { MatchResult } from '../../engine/result.ts';
import type { MatchOver } from '../../schema/messages.ts';
import type { Message, ResultReport, Wire } from '../../schema/wire.ts';
import type { ResultStore, StoredResult } from '../services.ts';
import type { Member } from './member.ts';
import type { Members } from './members.ts';

/** How long a player waits for storage before being told that the result is not safe yet. */
const PATIENCE_MS = 2000;
const NOTICES_KEPT = 4;

type Tell = (storage: ResultReport['storage'], stored?: StoredResult) => void;

function matchOver(report: ResultReport): Message {
  const { standing, storage, matchId, replayId, boards, rating } = report;
  const message: MatchOver = {
    matchId,
    place: standing.place,
    scores: standing.scores,
    saved: storage === 'saved' || storage === 'late',
    pending: storage === 'pending',
    replayId,
    rating: rating ? { before: rating.before, after: rating.after } : null,
    ...(rating && { provisional: rating.isProvisional }),
    ...(boards && { boards }),
  };
  return [storage === 'late' ? 'match_saved' : 'match_over', message];
}

export interface KeptResult {
  result: MatchResult;
  key: string;
}

const scoresIn = ({ standings }: MatchResult) =>
  standings.flatMap((standing) => Object.values(standing.scores));

/** What is stored of it, if anything: those who are not ranked have no scores on the boards. */
export function keptOf(game: Game, finish: Finish): KeptResult | undefined {
  const { rankedSeats, key, ...result } = finish;
  const isEmptyRun = game.flow.kind === 'drop-in' && scoresIn(result).every((each) => each === 0);
  if (rankedSeats.length === 0 || isEmptyRun) return;
  const standings = result.standings.map((standing) => {
    if (rankedSeats.includes(standing.seat)) return standing;
    const scores = Object.entries(standing.scores).filter(
      ([name]) => !Object.hasOwn(game.boards, name),
    );
    return { ...standing, scores: Object.fromEntries(scores) };
  });
  return { result: { ...result, standings }, key };
}

/** Stores what the match finishes, and sees that each result reaches its player. */
export class Results {
  private readonly untold = new Set<Promise<void>>();

  constructor(
    private readonly match: Match,
    private readonly members: Members,
    private readonly wire: Pick<Wire, 'resultMessage'>,
    private readonly store: ResultStore,
    private readonly guard: (work: () => void) => void,
  ) {}

  /** Every result so far has reached its player, unless they are away. */
  get haveArrived(): boolean {
    const hasAll = ({ presence, notices }: Member) =>
      presence !== 'present' || notices.every((notice) => notice.hasArrived());
    return this.untold.size === 0 && [...this.members.all.values()].every(hasAll);
  }

  /** Resolves, within `PATIENCE_MS`, once every result so far has been sent. */
  async told(): Promise<void> {
    await Promise.all(this.untold);
  }

  /** Players hear only after the result is stored, or storage has had its chance. */
  report(result: Finish): void {
    const { game } = this.match;
    const isRun = game.flow.kind === 'drop-in';
    // Someone walked out of a game that has no scores, so there is nothing to tell.
    if (isRun && scoresIn(result).length === 0 && result.ending === 'left') return;
    const kept = keptOf(game, result);
    const saving = kept && this.store.save(kept.result, kept.key);

    const tell: Tell = (storage, stored) =>
      this.guard(() => {
        const matchId = storage === 'none' ? null : (saving?.matchId ?? null);
        const replayId = stored?.replayId ?? null;
        result.standings.forEach((standing, index) => {
          const report = {
            result,
            standing,
            storage,
            matchId,
            replayId,
            ranks: stored?.ranks[index] ?? {},
            boards: stored?.boards?.[index],
            rating: stored?.ratings?.[index],
          };
          const member = this.members.all.get(standing.sessionId);
          if (member) this.notify(member, report);
        });
        if (replayId && seriesOf(this.match.game)) this.offerReplay(result, replayId);
      });
    if (!saving) return tell('none');
    const telling = tellWhenStored(saving.stored, tell).finally(() => this.untold.delete(telling));
    this.untold.add(telling);
  }

  /** For a new socket: what may never have arrived, and what a reloaded page has forgotten. */
  sendAgain(member: Member): void {
    const isPlaying = member.hasSeat && this.match.flow.isInPlay;
    const hasForgotten = member.link?.peer.isLoading && !isPlaying;
    for (const notice of member.notices) {
      if (hasForgotten || !notice.hasArrived()) notice.hasArrived = send(member, notice.message);
    }
  }

  /** A host who does not play shows the podium too. */
  private offerReplay({ standings }: MatchResult, replayId: string): void {
    for (const member of this.members.all.values()) {
      const hasPlayed = standings.some(({ sessionId }) => sessionId === member.sessionId);
      if (!hasPlayed) member.send('replay_saved', { replayId });
    }
  }

  private notify(member: Member, report: ResultReport): void {
    const message = (this.wire.resultMessage ?? matchOver)(report);
    const earlier = member.notices.filter(
      (each) => report.storage === 'late' || !each.hasArrived(),
    );
    member.notices = [...earlier, { message, hasArrived: send(member, message) }].slice(
      -NOTICES_KEPT,
    );
  }
}

/** A socket that looks open may be dead, so only an answer to a later ping proves arrival. */
function send({ link }: Member, message: Message): () => boolean {
  if (!link?.peer.isSynced) return () => false;
  link.peer.send(message);
  return link.heartbeat.askForReceipt();
}

function tellWhenStored(storing: Promise<StoredResult>, tell: Tell): Promise<void> {
  return new Promise((resolve) => {
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      resolve(tell('pending'));
    }, PATIENCE_MS);
    void storing
      .then(
        (stored) => tell(isLate ? 'late' : 'saved', stored),
        () => isLate || tell('none'),
      )
      .finally(() => resolve(clearTimeout(timer)));
  });
}

import type { Logger } from 'pino';
import type { HostedRoom } from '../../rooms/hosted-room.ts';
import { DEADLINE_MS, sleep, waitAtMost, withDeadline } from '../deadline.ts';
import type { RoomKind } from '../games.ts';
import { Refusal } from '../refusal.ts';
import type { CodeStore, KeptCode } from '../storage/codes.ts';
import { causeOf } from '../storage/failures.ts';

const MINUTE_MS = 60_000;
/** How long a code stays good after its room has closed. */
export const KEPT_MS = 15 * MINUTE_MS;
/** An open room's code is stored with this much to spare, since a crash gives no last word. */
const RENEW_MS = 5 * MINUTE_MS;
const RETRY_MS = 1000;
const WRITES_AT_ONCE = 32;
/** For a code that only the database can know of. After 2 s, nginx takes the process for hung. */
const LOOKUP_MS = 1500;
const MAX_REMEMBERED = 20_000;

/** What this process last had to say of a code. Without `kept`, the operator closed its room. */
interface Note {
  kept?: KeptCode;
  expiresAt: number;
}

/**
 * Keeps the codes of private rooms good after the rooms have closed. The database has the last
 * word, since every process writes to it. While it is away, this process goes by its own notes.
 */
export class KeptCodes {
  /** The oldest first. */
  private readonly notes = new Map<string, Note>();
  private readonly unwritten = new Map<string, Note>();
  private writing: Promise<void> | undefined;

  constructor(
    private readonly store: CodeStore,
    private readonly log: Logger,
  ) {}

  /** For as long as the room is open, and then for `KEPT_MS`. */
  keep({ roomId: code, closed }: HostedRoom, kind: RoomKind): void {
    const room = { code, game: kind.game.name, options: kind.options };
    const keepFor = (ms: number) => {
      const expiresAt = Date.now() + ms;
      this.note(code, { kept: { ...room, expiresAt }, expiresAt });
    };
    keepFor(KEPT_MS + RENEW_MS);
    const renewal = setInterval(keepFor, RENEW_MS, KEPT_MS + RENEW_MS);
    void closed.then((cause) => {
      clearInterval(renewal);
      if (cause === 'operator') void this.revoke(code);
      else keepFor(KEPT_MS);
    });
  }

  /** Resolves once the database has forgotten the code, or has had a moment to. */
  revoke(code: string): Promise<void> {
    this.note(code, { expiresAt: Date.now() + KEPT_MS + RENEW_MS });
    return this.flush(DEADLINE_MS);
  }

  /** Rejects with a `Refusal` if there is no telling. */
  async find(code: string): Promise<KeptCode | undefined> {
    const noted = this.notes.get(code);
    const note = noted && noted.expiresAt > Date.now() ? noted : undefined;
    if (note && this.unwritten.has(code)) return note.kept;
    try {
      return await withDeadline(this.store.find(code), note ? DEADLINE_MS : LOOKUP_MS);
    } catch {
      if (note) return note.kept;
      throw new Refusal('unavailable', 'That code cannot be looked up now. Try again.');
    }
  }

  /** Waits at most this long for the database to take what it does not have yet. */
  async flush(deadlineMs: number): Promise<void> {
    if (this.writing) await waitAtMost(deadlineMs, this.writing);
  }

  private note(code: string, note: Note): void {
    this.notes.delete(code);
    for (const [oldest, { expiresAt }] of this.notes) {
      if (expiresAt > Date.now() && this.notes.size < MAX_REMEMBERED) break;
      this.notes.delete(oldest);
      this.unwritten.delete(oldest);
    }
    this.notes.set(code, note);
    this.unwritten.set(code, note);
    this.writing ??= this.writeAll();
  }

  /** One batch at a time, so that two writes of one code never pass each other. */
  private async writeAll(): Promise<void> {
    for (let wasFailing = false; this.unwritten.size > 0;) {
      const batch = [...this.unwritten].slice(0, WRITES_AT_ONCE);
      const writes = await Promise.allSettled(batch.map(([code, note]) => this.write(code, note)));
      const failure = writes.find((write) => write.status === 'rejected');
      if (failure && !wasFailing) {
        const cause = causeOf(failure.reason);
        this.log.warn(
          { cause },
          'Private codes are not being stored. This process remembers them.',
        );
      }
      wasFailing = failure !== undefined;
      if (failure) await sleep(RETRY_MS);
    }
    this.writing = undefined;
  }

  private async write(code: string, note: Note): Promise<void> {
    await (note.kept ? this.store.keep(note.kept) : this.store.forget(code));
    if (this.unwritten.get(code) === note) this.unwritten.delete(code);
  }
}

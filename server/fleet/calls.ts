import type { Logger } from 'pino';
import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { Channels } from '../../rooms/colyseus/shared.ts';
import type { RefusalReason } from '../../schema/api.ts';
import { withDeadline } from '../deadline.ts';
import { Refusal } from '../refusal.ts';
import type { Fleet } from './fleet.ts';
import { channelOf } from './redis-names.ts';

/** What one process may ask of another. The first release has only the first three. */
export type Call =
  | 'reserve'
  | 'sessionForToken'
  | 'open'
  | 'describe'
  | 'find'
  | 'reserveAll'
  | 'bookingOf'
  | 'askQueue'
  | 'askMover';

type Question = { id: number; from: string; call: Call; args: unknown[] };
type Answer = { id: number } & ({ value: unknown } | { reason: RefusalReason; message: string });

/**
 * Calls between processes, each of which listens on one channel. Colyseus's own calls subscribe
 * to a new channel for every answer, which doubles the work, and lose the reason of a refusal.
 */
export class Calls {
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private lastId = 0;

  constructor(
    private readonly channels: Channels,
    private readonly local: Pick<Fleet, Call>,
    private readonly log: Logger,
  ) {}

  async listen(): Promise<void> {
    await this.channels.subscribe(channelOf(ownProcessId()), (heard) => {
      const message = heard as Question | Answer;
      if ('call' in message) void this.answer(message);
      else this.waiting.get(message.id)?.(message);
    });
  }

  /** Rejects with the other's `Refusal`, or with a `DeadlineError`. */
  async ask(processId: string, call: Call, args: unknown[]): Promise<unknown> {
    if (processId === ownProcessId()) return this.run(call, args);
    const id = ++this.lastId;
    const answered = new Promise<Answer>((resolve) => this.waiting.set(id, resolve));
    this.send(processId, { id, from: ownProcessId(), call, args });
    const answer = await withDeadline(answered).finally(() => this.waiting.delete(id));
    if ('value' in answer) return answer.value;
    throw new Refusal(answer.reason, answer.message);
  }

  private async answer({ id, from, call, args }: Question): Promise<void> {
    try {
      // Null, because JSON would leave out a value that is undefined.
      this.send(from, { id, value: (await this.run(call, args)) ?? null });
    } catch (error) {
      if (error instanceof Refusal) {
        this.send(from, { id, reason: error.reason, message: error.message });
      } else {
        this.log.error({ err: error, call }, 'A call from another process failed');
      }
    }
  }

  private run(call: Call, args: unknown[]): Promise<unknown> {
    return (this.local[call] as (...args: unknown[]) => Promise<unknown>)(...args);
  }

  private send(processId: string, message: Question | Answer): void {
    void this.channels.publish(channelOf(processId), message);
  }
}

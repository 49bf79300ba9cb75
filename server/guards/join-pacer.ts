import { Refusal } from '../refusal.ts';

/** About three seconds' worth. */
export const MAX_WAITING_JOINS = 2000;

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/**
 * Lets one join in on each turn of the event loop. Node would handle all that have arrived before
 * it ran a timer again, which stops every game. It also accepts only one socket a turn, so any
 * faster, seats would expire while their sockets waited.
 */
export class JoinPacer {
  private readonly waiting: (() => void)[] = [];
  private isRunning = false;

  /** Resolves in the order asked. Rejects with a `Refusal` if too many are waiting. */
  turn(): Promise<void> {
    if (this.waiting.length >= MAX_WAITING_JOINS) {
      const message = `The server is too busy: ${MAX_WAITING_JOINS} joins are waiting already.`;
      return Promise.reject(new Refusal('overloaded', message));
    }
    if (!this.isRunning) void this.run();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    do {
      await nextTurn();
      this.waiting.shift()?.();
    } while (this.waiting.length > 0);
    this.isRunning = false;
  }
}

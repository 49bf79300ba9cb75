import { Refusal } from '../refusal.ts';

/** Of each turn of the event loop. A tick that is due runs between two turns. */
export const JOINING_MS_PER_TURN = 4;
/** About three seconds' worth. */
export const MAX_WAITING_JOINS = 2000;

const nextTurn = () => new Promise((resolve) => setImmediate(resolve));
/** Resolves after every promise that can settle now has done so. */
const promisesSettled = () => new Promise((resolve) => process.nextTick(resolve));

/**
 * Lets joins in a few at a time. Node would handle all that have arrived before it ran a timer
 * again, so a burst of them would stop every game for as long as it took.
 */
export class JoinPacer {
  private readonly waiting: (() => void)[] = [];
  private isRunning = false;

  constructor(private readonly nowMs = () => performance.now()) {}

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
      const endsAtMs = this.nowMs() + JOINING_MS_PER_TURN;
      do {
        this.waiting.shift()?.();
        await promisesSettled();
      } while (this.waiting.length > 0 && this.nowMs() < endsAtMs);
    } while (this.waiting.length > 0);
    this.isRunning = false;
  }
}

import { overLimit, type Refusal } from '../refusal.ts';
import { AddressRate } from './address-rate.ts';

/** How long a whole allowance takes to come back. */
const REFILL_SECONDS = 64;
/** Rooms come and go, so an old guess becomes a new one in the end. */
export const REMEMBERED_MS = 10 * 60_000;
const MAX_REMEMBERED = 50_000;
/** Longer than an address with a code and a token. */
const MAX_KEY_LENGTH = 80;

const keyOf = (...parts: string[]) => parts.join(' ').slice(0, MAX_KEY_LENGTH);

/**
 * Limits how fast an address can search for rooms. Many people may share it, so only what could
 * teach it something counts: a wrong code that it has not tried lately. Failed reconnections, which
 * come all at once after a crash, have an allowance of their own.
 */
export class Guesses {
  private readonly codes: AddressRate;
  private readonly reconnections: AddressRate;
  /** When each was tried, the oldest first. */
  private readonly tried = new Map<string, number>();
  /** By address, the codes being looked up: each may yet turn out to be a wrong guess. */
  private readonly undecided = new Map<string, number>();

  /** `allowance` is how many may come at once; 0 is no limit. */
  constructor(
    private readonly allowance: number,
    private readonly what = 'wrong room codes',
  ) {
    this.codes = new AddressRate(allowance / REFILL_SECONDS, allowance);
    this.reconnections = new AddressRate(allowance / REFILL_SECONDS, allowance);
  }

  /** Runs `lookUp`, which rejects unless the code is right. Past the limit it refuses unseen. */
  async tryCode<Found>(address: string, code: string, lookUp: () => Promise<Found>) {
    const key = keyOf(address, code);
    const isNew = !this.wasTried(key);
    if (isNew) this.beginGuess(address, key);
    try {
      const found = await lookUp();
      this.remember(key);
      return found;
    } catch (error) {
      if (isNew) this.codes.take(address);
      throw error;
    } finally {
      if (isNew) this.changeUndecided(address, -1);
    }
  }

  /** `token` is given if the room exists. Past the limit it throws, which hides whether it does. */
  countFailedReconnection(address: string, code: string, token?: string): void {
    const key = token === undefined ? keyOf(address, code) : keyOf(address, code, token);
    if (this.wasTried(key)) return;
    if (!this.reconnections.take(address)) throw this.tooMany('failed reconnections');
    this.remember(key);
  }

  private beginGuess(address: string, key: string): void {
    const undecided = this.undecided.get(address) ?? 0;
    if (this.codes.available(address) <= undecided) throw this.tooMany(this.what);
    this.changeUndecided(address, 1);
    this.remember(key);
  }

  private changeUndecided(address: string, change: number): void {
    const count = (this.undecided.get(address) ?? 0) + change;
    if (count > 0) this.undecided.set(address, count);
    else this.undecided.delete(address);
  }

  private wasTried(key: string): boolean {
    return performance.now() - (this.tried.get(key) ?? -Infinity) < REMEMBERED_MS;
  }

  private remember(key: string): void {
    if (this.allowance === 0) return;
    this.tried.delete(key);
    for (const oldest of this.tried.keys()) {
      if (this.wasTried(oldest) && this.tried.size < MAX_REMEMBERED) break;
      this.tried.delete(oldest);
    }
    this.tried.set(key, performance.now());
  }

  private tooMany(what: string): Refusal {
    const perMinute = this.codes.perSecond * 60;
    return overLimit('wrong_guesses', `${perMinute} ${what} a minute per address (--ip-limit)`);
  }
}

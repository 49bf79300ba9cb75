import { TokenBucket } from '../../rooms/token-bucket.ts';

/** Idle addresses are forgotten whenever the table has doubled since the last sweep. */
const FIRST_SWEEP_SIZE = 1024;

/** How many of something each address holds at once. A limit of 0 is no limit. */
export class AddressQuota {
  private readonly held = new Map<string, number>();

  constructor(readonly limit: number) {}

  isUsedUp(address: string): boolean {
    return this.limit > 0 && (this.held.get(address) ?? 0) >= this.limit;
  }

  /** Returns how to give it back, or nothing if the address is at its limit. */
  claim(address: string): (() => void) | undefined {
    if (this.isUsedUp(address)) return;
    this.add(address, 1);
    return () => this.add(address, -1);
  }

  private add(address: string, change: number): void {
    const count = (this.held.get(address) ?? 0) + change;
    if (count > 0) this.held.set(address, count);
    else this.held.delete(address);
  }
}

/** How often each address may do something. A burst of 0 is no limit. */
export class AddressRate {
  private readonly buckets = new Map<string, TokenBucket>();
  private sweepAtSize = FIRST_SWEEP_SIZE;

  constructor(
    readonly perSecond: number,
    readonly burst: number,
  ) {}

  isUsedUp(address: string): boolean {
    return (this.buckets.get(address)?.available ?? 1) < 1;
  }

  take(address: string): boolean {
    if (this.burst === 0) return true;
    if (this.buckets.size >= this.sweepAtSize) this.sweep();
    const bucket = this.buckets.get(address) ?? new TokenBucket(this.perSecond, this.burst);
    this.buckets.set(address, bucket);
    return bucket.take();
  }

  private sweep(): void {
    for (const [address, bucket] of this.buckets) if (bucket.isFull) this.buckets.delete(address);
    this.sweepAtSize = Math.max(FIRST_SWEEP_SIZE, 2 * this.buckets.size);
  }
}

/** Everything that is limited per address, scaled from `--ip-limit`. */
export function addressLimits(ipLimit: number) {
  return {
    /** Connections, unused reservations and seats kept for a dropped player. */
    seats: new AddressQuota(ipLimit),
    /** A browser opens six for a page, and its game one more. */
    sockets: new AddressQuota(ipLimit * 8),
    privateRooms: new AddressQuota(Math.ceil(ipLimit / 2)),
    joins: new AddressRate(ipLimit / 2, ipLimit * 4),
    /** Room codes and reconnection tokens that turn out wrong. */
    guesses: new AddressRate(ipLimit / 64, ipLimit),
    requests: new AddressRate(ipLimit * 4, ipLimit * 64),
  };
}

export type AddressLimits = ReturnType<typeof addressLimits>;

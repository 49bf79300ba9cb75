import { TokenBucket } from '../../rooms/token-bucket.ts';

/** Idle addresses are forgotten whenever the table has doubled since the last sweep. */
const FIRST_SWEEP_SIZE = 1024;

/** How often each address may do something. A burst of 0 is no limit. */
export class AddressRate {
  private readonly buckets = new Map<string, TokenBucket>();
  private sweepAtSize = FIRST_SWEEP_SIZE;

  constructor(
    readonly perSecond: number,
    readonly burst: number,
  ) {}

  /** How many times it could be done now. */
  available(address: string): number {
    if (this.burst === 0) return Infinity;
    return Math.floor(this.buckets.get(address)?.available ?? this.burst);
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

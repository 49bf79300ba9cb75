import { MAX_SPECTATORS } from '../../rooms/limits.ts';
import { AddressRate } from './address-rate.ts';
import { Guesses } from './guesses.ts';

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

/** Everything that is limited per address, scaled from `--ip-limit`. */
export function addressLimits(ipLimit: number) {
  return {
    /** Connections, unused reservations and seats kept for a dropped player. */
    seats: new AddressQuota(ipLimit),
    /** A browser opens six for a page, and its game one more. */
    sockets: new AddressQuota(ipLimit * 8),
    privateRooms: new AddressQuota(Math.ceil(ipLimit / 2)),
    /** In one public room, of whose places at least half are left for other addresses. */
    spectators: ipLimit === 0 ? Infinity : Math.min(Math.ceil(ipLimit / 4), MAX_SPECTATORS / 2),
    joins: new AddressRate(ipLimit / 2, ipLimit * 4),
    guesses: new Guesses(ipLimit),
    requests: new AddressRate(ipLimit * 4, ipLimit * 64),
  };
}

export type AddressLimits = ReturnType<typeof addressLimits>;

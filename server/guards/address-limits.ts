import { MAX_SPECTATORS } from '../../rooms/limits.ts';
import { AddressRate } from './address-rate.ts';
import { Guesses } from './guesses.ts';

const HOUR_SECONDS = 3600;
const LINK_GUESSES = 32;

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
    /** Tickets, and places in parties. A party's members hold one beside their seats. */
    partyPlaces: new AddressQuota(ipLimit),
    /** A browser opens six for a page, and its game one more. */
    sockets: new AddressQuota(ipLimit * 8),
    privateRooms: new AddressQuota(Math.ceil(ipLimit / 2)),
    /** In one public room, of whose places at least half are left for other addresses. */
    spectators: ipLimit === 0 ? Infinity : Math.min(Math.ceil(ipLimit / 4), MAX_SPECTATORS / 2),
    joins: new AddressRate(ipLimit / 2, ipLimit * 4),
    guesses: new Guesses(ipLimit),
    /** A right one is worth a player, so these are limited even where nothing else is. */
    linkGuesses: new Guesses(Math.ceil(ipLimit / 2) || LINK_GUESSES, 'wrong link codes'),
    /** A school's classes, one after another. */
    newPlayers: new AddressRate((ipLimit * 4) / HOUR_SECONDS, ipLimit * 4),
    /** Whatever else a player can make the database write. */
    changes: new AddressRate(ipLimit / 16, ipLimit * 2),
    requests: new AddressRate(ipLimit * 4, ipLimit * 64),
  };
}

export type AddressLimits = ReturnType<typeof addressLimits>;

// The real matchmaker and host in this process, over rooms that only count their seats.
import { oneOf, variantOf } from '../../engine/options.ts';
import { singleProcessFleet } from '../../server/fleet/single-process.ts';
import { addressLimits } from '../../server/guards/address-limits.ts';
import { Invitations } from '../../server/matchmaking/invitations.ts';
import { KeptCodes } from '../../server/matchmaking/kept-codes.ts';
import { Matchmaker } from '../../server/matchmaking/matchmaker.ts';
import { RoomHost } from '../../server/room-host.ts';

export const ARENA = {
  name: 'arena',
  seats: { min: 1, max: 2 },
  options: { ring: oneOf('small', 'large'), laps: oneOf(3, 5) },
  rated: false,
};

class CountingRoom {
  idleSeconds = 0;
  moving = { isFrozen: false };
  requests = [];
  /** Set it to make the room refuse everyone. */
  refused;
  roomId;
  listing;
  markClosed;
  closed = new Promise((resolve) => (this.markClosed = resolve));

  constructor(
    name,
    readonly setup,
  ) {
    const variant = variantOf(setup.options);
    const metadata = { phase: 'playing', players: 0, spectators: 0, open: true, variant, seats: 2 };
    this.roomId = setup.roomId;
    this.listing = { name, roomId: setup.roomId, private: setup.isPrivate, metadata };
  }

  reserve(request) {
    const { metadata } = this.listing;
    this.requests.push(request);
    if (this.refused) return { refused: this.refused };
    if (request.spectate) metadata.spectators++;
    else if (!metadata.open) return { refused: 'full' };
    else metadata.open = ++metadata.players < metadata.seats;
    return { sessionId: `session ${this.requests.length}` };
  }

  sessionForToken = (token) => (token === 'right' ? 'session 1' : null);

  /** It takes 2 s, as with a database that is slow to store the results. */
  close(cause) {
    this.refused = 'closing';
    setTimeout(this.markClosed, 2000, cause);
    return this.closed;
  }
}

/** A database of codes that several processes can share, and that can fail or hang. */
export function codeDatabase() {
  const rows = new Map();
  const call = (work) => async (argument) => {
    if (database.outage === 'fails') throw new Error('The database is away.');
    return database.outage === 'hangs' ? new Promise(() => {}) : work(argument);
  };
  const database = {
    outage: undefined,
    keep: call((kept) => void rows.set(kept.code, kept)),
    forget: call((code) => void rows.delete(code)),
    find: call((code) => (rows.get(code)?.expiresAt > Date.now() ? rows.get(code) : undefined)),
  };
  return database;
}

/** Use it with jest's fake timers. */
export function matchmakerWith({ maxRooms = 10, ipLimit = 0, database = codeDatabase() } = {}) {
  const log = { warn: jest.fn(), error: jest.fn() };
  const observer = { joined() {}, redirected() {}, refused() {}, reopened() {}, roomClosed() {} };
  const overload = { takesRooms: true, takesPlayers: true };
  const limits = addressLimits(ipLimit);
  const codes = new KeptCodes(database, log);
  const createRoom = jest.fn(async (game, setup) => new CountingRoom(game, setup));
  const { privateRooms } = limits;
  const parts = { maxRooms, privateRooms, overload, codes, observer, createRoom };
  const host = new RoomHost({ ...parts, games: [ARENA], services: { log } });
  const fleet = singleProcessFleet(host);
  const invitations = new Invitations(fleet, codes, limits.guesses);
  const isDraining = () => false;
  const pacer = { turn: async () => {} };
  const identities = { admit: async ({ name }) => ({ name }) };
  const matchmaker = new Matchmaker({
    fleet,
    invitations,
    limits,
    pacer,
    identities,
    observer,
    isDraining,
  });

  /** The room in which a seat was given, or the refusal. */
  const ask = (method, target, body = {}, address = 'school') =>
    matchmaker.handle({ method, target, body, address }).then(
      (seat) => host.rooms.get(seat.room.roomId),
      (refusal) => refusal,
    );
  return { ask, host, invitations, overload, createRoom, database, log };
}

/** Lets virtual time pass while `work` is under way. */
export async function after(ms, work?) {
  await jest.advanceTimersByTimeAsync(ms);
  return work;
}

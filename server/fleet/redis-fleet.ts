import { matchMaker } from 'colyseus';
import type { Logger } from 'pino';
import type { Listing } from '../../rooms/listing.ts';
import type { Reservation, SeatRequest } from '../../rooms/hosted-room.ts';
import { Refusal } from '../refusal.ts';
import type { RoomHost, RoomRequest } from '../room-host.ts';
import { causeOf } from '../storage/failures.ts';
import { type Call, Calls } from './calls.ts';
import { FleetDriver, FleetPresence } from './colyseus-redis.ts';
import { DeadlineError } from './deadline.ts';
import type { Fleet } from './fleet.ts';
import { withLock } from './lock.ts';
import type { RedisLink } from './redis-link.ts';
import { Roster } from './roster.ts';
import { singleProcessFleet } from './single-process.ts';
import { keepUp } from './upkeep.ts';

/** Every open lobby asks for the whole list, which grows with the fleet. */
const WHOLE_LIST_MS = 200;

const outOfReach = () => new Refusal('unavailable', 'That room cannot be reached now. Try again.');

/** The processes that share a Redis. While it is away, this is a fleet of one. */
export class RedisFleet implements Fleet {
  readonly presence: FleetPresence;
  readonly driver: FleetDriver;
  private readonly local: Fleet;
  private readonly calls: Calls;
  private readonly roster: Roster;
  private readonly membership = new AbortController();
  /** A process's id for each room that it has been asked to open, and may not have counted yet. */
  private readonly opening: string[] = [];
  private wholeList: { rooms: Promise<Listing[]>; untilMs: number } | undefined;

  constructor(
    private readonly link: RedisLink,
    private readonly host: RoomHost,
    private readonly log: Logger,
  ) {
    this.presence = new FleetPresence(link);
    this.driver = new FleetDriver(link, () => host.listings());
    this.local = singleProcessFleet(host);
    this.calls = new Calls(this.presence, this.local, log);
    this.roster = new Roster(link, host);
  }

  get hasRedis(): boolean {
    return this.link.isUp;
  }

  /** This one, and the others that answer. */
  get processCount(): number {
    return 1 + [...this.roster.peers.keys()].filter((id) => this.roster.answers(id)).length;
  }

  /** Call it once the port is open: from here on the others send players. */
  async join(): Promise<void> {
    const { link, driver, roster, host, log } = this;
    await this.calls.listen();
    if (!(await roster.sign())) throw new Error(`Cannot use Redis: ${causeOf(link.lastError)}`);
    log.info({ processId: matchMaker.processId }, 'Joined the fleet');
    host.onRoomCountChange = () => void roster.sign();
    void keepUp({ link, driver, roster, host, log }, this.membership.signal);
  }

  leave(): Promise<void> {
    this.membership.abort();
    return this.roster.strike(matchMaker.processId);
  }

  list(game?: string): Promise<Listing[]> {
    if (game) return this.query({ name: game });
    if (!this.wholeList || performance.now() >= this.wholeList.untilMs) {
      this.wholeList = { rooms: this.query({}), untilMs: performance.now() + WHOLE_LIST_MS };
    }
    return this.wholeList.rooms;
  }

  /** "No such room" ends a client's attempts to reconnect, so it is said only when certain. */
  async find(roomId: string): Promise<Listing | undefined> {
    const own = await this.local.find(roomId);
    if (own) return own;
    const room = (await this.driver.findOne({ roomId })) as Listing | undefined;
    if (room ? !this.answers(room.processId) : !this.link.isSettled) throw outOfReach();
    return room?.processId === matchMaker.processId ? undefined : room;
  }

  async reserve(room: Listing, request: SeatRequest): Promise<Reservation> {
    try {
      return await this.call(room.processId, 'reserve', room, request);
    } catch (error) {
      if (error instanceof Refusal) return { refused: 'full' };
      throw error;
    }
  }

  sessionForToken(room: Listing, token: string): Promise<string | null> {
    return this.call(room.processId, 'sessionForToken', room, token);
  }

  async open(request: RoomRequest): Promise<Listing> {
    await this.roster.sign();
    for (const processId of this.leastLoadedFirst()) {
      this.opening.push(processId);
      try {
        return await this.call(processId, 'open', request);
      } catch (error) {
        if (!(error instanceof Refusal) || error.reason === 'private_rooms') throw error;
      } finally {
        this.opening.splice(this.opening.indexOf(processId), 1);
      }
    }
    // None has capacity, and this one says why.
    return this.local.open(request);
  }

  exclusively<T>(game: string, work: () => Promise<T>): Promise<T> {
    return withLock(this.link, game, work);
  }

  private answers(processId: string): boolean {
    return processId === matchMaker.processId || this.roster.answers(processId);
  }

  private async query(conditions: { name?: string }): Promise<Listing[]> {
    const rooms = (await this.driver.query(conditions)) as Listing[];
    return rooms.filter((room) => this.answers(room.processId));
  }

  /** This process wins a tie. */
  private leastLoadedFirst(): string[] {
    const own = { processId: matchMaker.processId, rooms: this.host.roomCount };
    const others = [...this.roster.peers.values()]
      .filter((peer) => peer.hasCapacity)
      .map(({ processId, rooms }) => {
        return { processId, rooms: rooms + this.opening.filter((id) => id === processId).length };
      });
    return [own, ...others].sort((a, b) => a.rooms - b.rooms).map((each) => each.processId);
  }

  private async call<Name extends Call>(
    processId: string,
    name: Name,
    ...args: Parameters<Fleet[Name]>
  ): Promise<Awaited<ReturnType<Fleet[Name]>>> {
    if (!this.answers(processId)) throw outOfReach();
    try {
      return (await this.calls.ask(processId, name, args)) as Awaited<ReturnType<Fleet[Name]>>;
    } catch (error) {
      if (!(error instanceof DeadlineError)) throw error;
      this.roster.doubt(processId);
      throw outOfReach();
    }
  }
}

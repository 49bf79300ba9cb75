import type { Logger } from 'pino';
import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { BookingState, SeatRequest } from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { ProcessView } from '../../schema/admin.ts';
import { QUEUE_ROOM } from '../../schema/queue.ts';
import { DeadlineError } from '../deadline.ts';
import type { GameOffer } from '../games.ts';
import { detailsOf } from '../matchmaking/summaries.ts';
import { recentRead } from '../recent-read.ts';
import { outOfReach, Refusal } from '../refusal.ts';
import type { RoomHost, RoomRequest } from '../room-host.ts';
import { causeOf } from '../storage/failures.ts';
import { type Call, Calls } from './calls.ts';
import { type FirstRelease, meaningOfFull } from './first-release.ts';
import type { Fleet, GroupAnswer, SeatAnswer } from './fleet.ts';
import { addUp, type Headcount, headcountOf } from './headcount.ts';
import { type Index, topOf, type TopRooms } from './indexes.ts';
import { holderOf, withLock } from './lock.ts';
import { RedisNeighbours } from './neighbours.ts';
import { type Candidate, placesFor } from './placement.ts';
import { RedisChannels } from './redis-channels.ts';
import { RedisDirectory } from './redis-directory.ts';
import type { RedisLink } from './redis-link.ts';
import { loadOf, Roster } from './roster.ts';
import { singleProcessFleet } from './single-process.ts';
import { keepUp } from './upkeep.ts';

/** Every open lobby of the first release asks for the whole list. */
const WHOLE_LIST_MS = 200;

function asUnavailable(error: unknown): { refused: 'unavailable' } {
  if (error instanceof Refusal) return { refused: 'unavailable' };
  throw error;
}

/** The processes that share a Redis. While it is away, this is a fleet of one. */
export class RedisFleet implements Fleet {
  readonly channels: RedisChannels;
  readonly directory: RedisDirectory;
  readonly neighbours: RedisNeighbours;
  private readonly calls: Calls;
  private readonly local: Fleet;
  private readonly roster: Roster;
  private readonly membership = new AbortController();
  /** A process's id for each room that it has been asked to open, and may not have counted yet. */
  private readonly opening: string[] = [];

  constructor(
    private readonly link: RedisLink,
    private readonly host: RoomHost,
    private readonly firstRelease: FirstRelease,
    private readonly log: Logger,
  ) {
    this.channels = new RedisChannels(link);
    this.directory = new RedisDirectory(link, firstRelease, () => host.listings());
    // Whether to close an idle room is for the caller to say, who knows the other processes.
    this.local = { ...singleProcessFleet(host), open: host.open.bind(host) };
    this.calls = new Calls(this.channels, this.local, log);
    this.roster = new Roster(link, host, firstRelease);
    this.neighbours = new RedisNeighbours(link, this.roster);
    host.findRival = (code) => this.findRival(code);
  }

  get hasRedis(): boolean {
    return this.link.isUp;
  }

  /** This one, and the others that answer. */
  get processCount(): number {
    return 1 + this.roster.answeringPeers.length;
  }

  /** Call it once the port is open: from here on the others send players. */
  async join(): Promise<void> {
    const { link, directory, roster, host, log } = this;
    await this.calls.listen();
    if (!(await roster.sign())) throw new Error(`Cannot use Redis: ${causeOf(link.lastError)}`);
    log.info({ processId: ownProcessId() }, 'Joined the fleet');
    host.onRoomCountChange = () => roster.signSoon();
    void keepUp({ link, directory, roster, host, log }, this.membership.signal);
  }

  leave(): Promise<void> {
    this.membership.abort();
    return this.roster.remove(ownProcessId());
  }

  games(): readonly GameOffer[] {
    const peers = [...this.roster.peers.values()];
    return [...this.host.games, ...peers.flatMap((peer) => peer.games)];
  }

  readonly list = recentRead(WHOLE_LIST_MS, () => this.reachableRooms());

  async top(index: Index, count: number): Promise<TopRooms> {
    if (this.hasUnindexedRooms) return topOf(await this.reachableRooms(), index, count);
    const { listings, total } = await this.directory.firstIn(index, count);
    const top = topOf(this.reachable(listings), index, count);
    return { rooms: top.rooms, total: Math.max(total, top.total) };
  }

  async headcount(): Promise<Headcount> {
    if (this.hasUnindexedRooms) return headcountOf(await this.list());
    return addUp([headcountOf(this.host.listings()), ...this.roster.answeringPeers]);
  }

  /** "No such room" ends a client's attempts to reconnect, so it is said only when certain. */
  async find(roomId: string): Promise<Listing | undefined> {
    const own = this.host.find(roomId);
    if (own) return own.listing;
    const room = await this.directory.find(roomId);
    // A write, because a Redis that could not list the room would still answer a read.
    const isCertain = room
      ? this.answers(room.processId)
      : (await this.roster.sign()) && this.link.isSettled;
    if (!isCertain) throw outOfReach();
    if (room) return room.processId === ownProcessId() ? this.local.find(roomId) : room;
    const party = await this.findParty(roomId);
    if (!party && (await this.neighbours.isParked(roomId))) throw outOfReach();
    return party;
  }

  async reserve(room: Listing, request: SeatRequest): Promise<SeatAnswer> {
    const answer = await this.call(room.processId, 'reserve', room, request).catch(asUnavailable);
    const isVague = 'refused' in answer && answer.refused === 'full' && this.isOfFirstRelease(room);
    if (!isVague || !request.isInvited) return answer;
    const meaning = (listing?: Listing) => ({ refused: meaningOfFull(listing, request) });
    return this.directory.find(room.roomId).then(meaning, asUnavailable);
  }

  async reserveAll(room: Listing, requests: SeatRequest[]): Promise<GroupAnswer> {
    if (this.isOfFirstRelease(room)) return { refused: 'unavailable' };
    return this.call(room.processId, 'reserveAll', room, requests).catch(asUnavailable);
  }

  bookingOf(room: Listing): Promise<BookingState | null> {
    return this.call(room.processId, 'bookingOf', room);
  }

  /** No game can have the job's name, so no game's lock is the same. */
  choosePairer(): Promise<string> {
    return holderOf(this.link, QUEUE_ROOM, ownProcessId());
  }

  readonly askQueue: Fleet['askQueue'] = (processId, name, argument) =>
    this.call(processId, 'askQueue', processId, name, argument) as never;

  readonly askMover: Fleet['askMover'] = (processId, name, argument) =>
    this.call(processId, 'askMover', processId, name, argument) as never;

  sessionForToken(room: Listing, token: string): Promise<string | null> {
    return this.call(room.processId, 'sessionForToken', room, token);
  }

  async open(request: RoomRequest): Promise<Listing> {
    await this.roster.sign();
    let refusal = new Refusal('unavailable', 'No server of that game answers now. Try again.');
    for (const { processId, mayReclaim } of placesFor(request, this.candidates())) {
      this.opening.push(processId);
      try {
        const room = await this.call(processId, 'open', { ...request, mayReclaim });
        return this.firstRelease.fromStored(room);
      } catch (error) {
        if (!(error instanceof Refusal) || error.reason === 'private_rooms') throw error;
        refusal = error;
      } finally {
        this.opening.splice(this.opening.indexOf(processId), 1);
      }
    }
    throw refusal;
  }

  async describe(): Promise<ProcessView[]> {
    const fromListings = async (processId: string, status: ProcessView['status']) => {
      const listed = (await this.directory.all()).filter((room) => room.processId === processId);
      const rooms = listed.map((room) => ({ ...detailsOf(room), attendees: null }));
      return { processId, status, rooms };
    };
    // Not by `call`: a process that is slow with so long an answer may still be sent players.
    const others = [...this.roster.peers.values()].map(async ({ processId, isFirstRelease }) => {
      if (isFirstRelease) return fromListings(processId, 'older');
      const asked = this.calls.ask(processId, 'describe', []) as Promise<ProcessView[]>;
      return asked.catch(() => fromListings(processId, 'silent'));
    });
    const views = await Promise.all([this.local.describe(), ...others]);
    return views.flat().sort((a, b) => a.processId.localeCompare(b.processId));
  }

  exclusively<T>(lock: string, work: () => Promise<T>): Promise<T> {
    return withLock(this.link, { name: lock, holder: ownProcessId() }, work);
  }

  private isOfFirstRelease({ processId }: Listing): boolean {
    return this.roster.peers.get(processId)?.isFirstRelease === true;
  }

  private answers(processId: string): boolean {
    return processId === ownProcessId() || this.roster.answers(processId);
  }

  /** The first release only lists its rooms, so beside it every question reads the whole list. */
  private get hasUnindexedRooms(): boolean {
    return this.roster.answeringPeers.some((peer) => peer.isFirstRelease);
  }

  private async reachableRooms(): Promise<Listing[]> {
    return this.reachable(await this.directory.all());
  }

  private reachable(rooms: Listing[]): Listing[] {
    return rooms.filter((room) => this.answers(room.processId));
  }

  /** Parties are not listed, since only a code that no room has can lead to one. */
  private async findParty(code: string): Promise<Listing | undefined> {
    const peers = this.roster.answeringPeers.filter((peer) => !peer.isFirstRelease);
    const answers = await Promise.all(
      peers.map(({ processId }) => this.calls.ask(processId, 'find', [code]).catch(() => null)),
    );
    return (answers.find(Boolean) as Listing | null) ?? undefined;
  }

  /** This process has just tried to list a room under the code. Rejects if nobody has it listed. */
  private async findRival(code: string): Promise<Listing | undefined> {
    const listed = await this.directory.find(code);
    if (!listed) throw outOfReach();
    return listed.processId === ownProcessId() ? undefined : listed;
  }

  /** This process first. */
  private candidates(): Candidate[] {
    const own = { ...loadOf(this.host), processId: ownProcessId(), isFirstRelease: false };
    const others = this.roster.answeringPeers.map((peer) => {
      const asked = this.opening.filter((id) => id === peer.processId).length;
      return { ...peer, rooms: peer.rooms + asked };
    });
    return [own, ...others];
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
      this.roster.markUnresponsive(processId);
      throw outOfReach();
    }
  }
}

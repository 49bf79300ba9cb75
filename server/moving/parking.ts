import { rename } from 'node:fs/promises';
import type { Logger } from 'pino';
import type { Game } from '../../engine/game.ts';
import { type PackedRoom, resultsOfClosing } from '../../rooms/core/packing.ts';
import { RECONNECT_SECONDS } from '../../schema/messages.ts';
import type { Settings } from '../config.ts';
import type { Neighbours } from '../fleet/neighbours.ts';
import type { RoomHost } from '../room-host.ts';
import { causeOf } from '../storage/failures.ts';
import { recordOf } from '../storage/match-record.ts';
import type { Store } from '../storage/store.ts';
import { timeIn } from '../storage/time.ts';
import { lineOf, parseLine } from '../storage/unsaved-file.ts';
import { isParty, type Parcel, parcelOf, type Traveller } from './calls.ts';
import {
  claimParked,
  listParked,
  type ParkedFile,
  readParked,
  writeParked,
} from './parked-file.ts';
import type { Taker } from './taker.ts';

interface ParkingParts {
  settings: Pick<Settings, 'data' | 'parkSeconds' | 'maxRooms'>;
  games: readonly Game[];
  host: RoomHost;
  taker: Taker;
  neighbours: Neighbours;
  store: Pick<Store, 'add'>;
  log: Logger;
}

/** Moves rooms and parties to the next process that starts, through a file. */
export class Parking {
  constructor(private readonly parts: ParkingParts) {}

  /** Not in a fleet that is being upgraded, whose next process could not resume them either. */
  get isWanted(): boolean {
    const { settings, host, neighbours } = this.parts;
    const isAlike = (labels: readonly string[] = []) =>
      host.labels.every((label) => labels.includes(label));
    return settings.parkSeconds > 0 && neighbours.all.every(({ labels }) => isAlike(labels));
  }

  /**
   * `closePort` runs before any client is told, so that none asks this process for its seat. False
   * if the file could not be written. What is not parked stays as it was.
   */
  async park(closePort: () => void): Promise<boolean> {
    const { settings, host, neighbours, log } = this.parts;
    const { data, parkSeconds } = settings;
    const travellers = [...host.rooms.values(), ...host.parties.values()];
    const entries = (await Promise.all(travellers.map((each) => this.pack(each)))).flat();
    const parked = entries.map(({ entry }) => entry);
    try {
      if (parked.length > 0) await writeParked(data, { until: timeIn(parkSeconds * 1000), parked });
    } catch (error) {
      log.error({ cause: causeOf(error) }, 'The rooms could not be parked, and drain instead.');
      for (const { traveller } of entries) traveller.moving.stay();
      return false;
    }
    await neighbours.markParked(codesOf(parked), parkSeconds);
    closePort();
    for (const { traveller } of entries) traveller.moving.go(parkSeconds + RECONNECT_SECONDS);
    log.info({ rooms: parked.length, seconds: parkSeconds }, 'Parked');
    return true;
  }

  /** Resumes what earlier processes have parked, or else scores it. It never rejects. */
  async resume(): Promise<void> {
    const { settings, log } = this.parts;
    const files = await listParked(settings.data).catch((error: unknown) => {
      log.error({ cause: causeOf(error) }, 'Parked rooms cannot be looked for.');
      return [];
    });
    for (const file of files) {
      await this.resumeFrom(file).catch(async (error: unknown) => {
        const keptAs = `${file}.damaged`;
        log.error({ cause: causeOf(error), keptAs }, 'A file of parked rooms cannot be read.');
        await rename(file, keptAs).catch(() => {});
      });
    }
  }

  private async pack(traveller: Traveller) {
    try {
      const parcel = await parcelOf(traveller);
      return [{ traveller, entry: { ...parcel, results: this.resultsOf(parcel) } }];
    } catch (error) {
      const { roomId } = traveller.listing;
      this.parts.log.error({ err: error, roomId }, 'A room could not be packed');
      traveller.moving.stay();
      return [];
    }
  }

  /** Worked out now, since the next version may not have these rules. */
  private resultsOf({ name, packed }: Parcel): string[] {
    const game = this.parts.games.find((each) => each.name === name);
    const kept = game ? resultsOfClosing(game, packed as PackedRoom) : [];
    return kept.map(({ result, key }) => lineOf(recordOf(result, game, key)));
  }

  private async resumeFrom(file: string): Promise<void> {
    const { settings, host, taker, neighbours, store, log } = this.parts;
    const content = await readParked(file);
    if (!content) return;
    const { until, parked } = content;
    const isInTime = Date.now() <= Date.parse(until);
    // Two processes of a fleet have stopped together, and the other's successor will want these.
    const rooms = host.roomCount + parked.filter((each) => !isParty(each)).length;
    if (isInTime && host.roomCount > 0 && rooms > settings.maxRooms) return;
    if (!(await claimParked(file))) return;

    const ended: ParkedFile['parked'] = [];
    await Promise.all(
      parked.map(async (each) => {
        if (!isInTime || !(await taker.take(each).catch(() => false))) ended.push(each);
      }),
    );
    const records = ended.flatMap(({ results }) =>
      results.flatMap((line) => parseLine(line) ?? []),
    );
    for (const record of records) store.add(record);
    await neighbours.markParked(codesOf(parked), 0);
    if (ended.length < parked.length) log.info({ rooms: parked.length - ended.length }, 'Resumed');
    if (ended.length === 0) return;
    const cause = isInTime ? 'this process cannot take them' : `they were kept only until ${until}`;
    log.warn(
      {
        cause,
        rooms: ended.map(({ roomId, label }) => `${roomId}: ${label}`),
        runs: records.length,
      },
      'Parked rooms were not resumed. Their runs are scored, and their matches are void.',
    );
  }
}

const codesOf = (parcels: Parcel[]) => parcels.map(({ roomId }) => roomId);

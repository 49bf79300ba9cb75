// Public rooms are kept in order for each question that is asked of them, so that an answer reads
// the first few, however many there are.
import type { Listing, RoomMetadata } from '../../rooms/listing.ts';

/** The fullest first, and of equals, one where somebody waits. */
const fullness = ({ players, phase }: RoomMetadata) => 2 * players + Number(phase === 'waiting');

/** Rooms with people and a free seat have most, the fullest first. Empty ones have none. */
export function appealOf({ players, seats = 0 }: Pick<RoomMetadata, 'players' | 'seats'>): number {
  const hasSeat = players > 0 && players < seats;
  return Number(hasSeat) + players / (players + 1);
}

/** The highest comes first. A room without a rank is not in that index. */
const RANKS = {
  open: (room: RoomMetadata) => (room.open ? fullness(room) : undefined),
  watchable: fullness,
  seeking: (room: RoomMetadata) => room.seeker && 0,
  lobby: appealOf,
};

export interface Index {
  of: keyof typeof RANKS;
  game: string;
  /** The lobby's has every variant. */
  variant?: string;
}

/** The first rooms of an index, and how many it has in all. */
export interface TopRooms {
  rooms: Listing[];
  total: number;
}

/** Those that it may be in at one time or another. */
export function indexesOf({ name: game, private: isPrivate, metadata }: Listing): Index[] {
  if (isPrivate) return [];
  const purposes = Object.keys(RANKS) as Index['of'][];
  return purposes.map((of) => ({ of, game, ...(of !== 'lobby' && { variant: metadata.variant }) }));
}

export function rankIn({ of, game, variant }: Index, room: Listing): number | undefined {
  const isOfKind = room.name === game && (of === 'lobby' || room.metadata.variant === variant);
  return isOfKind && !room.private ? RANKS[of](room.metadata) : undefined;
}

/** Of these rooms. Equals keep their order. */
export function topOf(listings: Listing[], index: Index, count: number): TopRooms {
  const rankOf = (room: Listing) => rankIn(index, room) ?? -1;
  const rooms = listings.filter((room) => rankOf(room) >= 0).sort((a, b) => rankOf(b) - rankOf(a));
  return { rooms: rooms.slice(0, count), total: rooms.length };
}

const FIRST_READ = 4;
const READ_GROWTH = 4;

/** Each read starts from the top, because the order changes as the caller fills rooms. */
export async function* inOrder(
  source: { top(index: Index, count: number): Promise<TopRooms> },
  index: Index,
): AsyncGenerator<Listing> {
  const seen = new Set<string>();
  for (let count = FIRST_READ; ; count *= READ_GROWTH) {
    const { rooms, total } = await source.top(index, count);
    yield* rooms.filter(({ roomId }) => !seen.has(roomId));
    if (count >= total) return;
    for (const { roomId } of rooms) seen.add(roomId);
  }
}

// Who is winning a match of rounds. It is part of the simulation, so a replay proves the places.

export interface RoundTally {
  /** By seat. */
  wins: number[];
  /** By seat, from the last round that ended. They settle equal wins. */
  lastPlaces: number[];
  /** The seats whose players have left the match, the first to leave first. */
  leavers: number[];
  /** Above 0 between two rounds, when the world stands still. */
  breakTicks: number;
}

export function newTally(seatCount: number): RoundTally {
  const zeros = () => new Array<number>(seatCount).fill(0);
  return { wins: zeros(), lastPlaces: zeros(), leavers: [], breakTicks: 0 };
}

/** Those in first place win the round, unless that is everyone. */
export function countRound(tally: RoundTally, seats: number[], places: readonly number[]): void {
  for (const seat of seats) {
    const place = places[seat];
    if (place === undefined || !Number.isInteger(place) || place < 1) {
      throw new RangeError(`endRound needs a place from 1 for seat ${seat}, and got ${place}.`);
    }
    tally.lastPlaces[seat] = place;
  }
  const winners = seats.filter((seat) => places[seat] === 1);
  if (winners.length === seats.length && seats.length > 1) return;
  for (const seat of winners) tally.wins[seat] = (tally.wins[seat] ?? 0) + 1;
}

/** The place of `seat` among `seats`. Whoever left is behind all who stayed. */
export function placeOf(tally: RoundTally, seats: number[], seat: number): number {
  const stay = (each: number) => tally.leavers.indexOf(each) + 1 || seats.length + 1;
  const lead = (other: number) =>
    stay(other) - stay(seat) ||
    (tally.wins[other] ?? 0) - (tally.wins[seat] ?? 0) ||
    (tally.lastPlaces[seat] ?? 0) - (tally.lastPlaces[other] ?? 0);
  return 1 + seats.filter((other) => lead(other) > 0).length;
}

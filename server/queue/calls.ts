// What the two halves of the queue ask of each other. Each process keeps the tickets of its own
// sockets, and one process, the pairer, has a copy of them all. All of this travels as JSON.
import type { GameFacts } from '../../engine/facts.ts';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import type { SearchProgress, SearchTerms, StopReason } from '../../schema/queue.ts';
import type { Seat } from '../matchmaking/seats.ts';
import type { Candidate } from './grouping.ts';

/** It has its wait in place of its time, so that the machines' clocks need not agree. */
export interface SentTicket extends Omit<Candidate, 'sinceMs'>, SearchTerms {
  id: string;
  waitedMs: number;
  seats: GameFacts['seats'];
}

export interface Report {
  from: string;
  /** One more than the last. 0 says to forget all earlier ones. */
  serial: number;
  added: SentTicket[];
  removed: string[];
}

/** By `poolNameOf`. */
export type PoolNews = Record<string, Pick<SearchProgress, 'players' | 'estimateSeconds'>>;

export const poolNameOf = ({ game, rated }: SearchTerms): string => `${game}/${rated}`;

/** A ticket that is set aside for one match. */
export interface Hold {
  ticketId: string;
  holdId: string;
}

export interface PairerCalls {
  /** Null if it has missed a report, and so needs them all again. */
  report(report: Report): PoolNews | null;
}

/** A ticket's process has the last word on it, so not even two pairers can match it twice. */
export interface OwnerCalls {
  /** Null unless the ticket is waiting. */
  hold(hold: Hold): SeatRequest[] | null;
  /** It waits on. */
  release(hold: Hold & { isServerFull: boolean }): null;
  /** In the order of `hold`'s answer. */
  seat(hold: Hold & { seats: Seat[] }): null;
  stop(order: { ticketId: string; reason: StopReason; message: string }): null;
}

export type QueueCalls = PairerCalls & OwnerCalls;

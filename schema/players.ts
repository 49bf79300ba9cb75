// Players and their boards, as the API gives them. Times are in ISO 8601.
import type { Scores } from '../engine/result.ts';

export const TOKEN_SECONDS = 30 * 60;
export const LINK_CODE_SECONDS = 10 * 60;
export const MAX_BOARD_ROWS = 100;
/** Of a report's reason, a ban's, and an announcement. */
export const MAX_NOTE_CHARACTERS = 280;

const TAG_LENGTH = 4;

/** It tells apart two players of one name. */
export const tagOf = (playerId: string): string => `#${playerId.slice(0, TAG_LENGTH)}`;

export interface NamedPlayer {
  id: string;
  name: string;
}

/** `POST /api/tokens` with a secret, and `PATCH /api/me`. */
export interface SignedIn extends NamedPlayer {
  token: string;
}

/** `POST /api/players`, and `POST /api/tokens` with a code. */
export interface NewDevice extends SignedIn {
  secret: string;
}

export interface Device {
  id: string;
  /** Such as `Firefox, Android`. Empty for a program. */
  label: string;
  createdAt: string;
  /** To within a day. */
  seenAt: string;
  isCurrent: boolean;
}

/** `GET /api/me`. */
export interface Me extends NamedPlayer {
  /** An operator chose the name, or the operator's sign-in gives it. */
  isNameFixed: boolean;
  /** None for someone who signs in with the operator. */
  devices: Device[];
}

/** Weeks begin on Monday at 00:00 UTC. */
export const PERIODS = ['all', 'week', 'last-week'] as const;
export type Period = (typeof PERIODS)[number];

/** An item of `GET /api/boards/:game/:board`. */
export interface BoardRow {
  rank: number;
  /** Null for a run from before there were players. */
  playerId: string | null;
  name: string;
  score: number;
  at: string;
  /** Null on the board `rating`. */
  replayId: string | null;
}

export interface PersonalBest {
  game: string;
  board: string;
  variant: string;
  score: number;
  rank: number;
  at: string;
  replayId: string;
}

export interface PlayedMatch {
  matchId: string;
  game: string;
  variant: string;
  ending: string;
  place: number;
  /** How many took part, bots too. */
  players: number;
  scores: Scores;
  at: string;
  replayId: string | null;
}

export interface PlayerRating {
  rating: number;
  deviation: number;
  matches: number;
}

/** A rating that is less sure than this is provisional, and is not on the board. */
export const SETTLED_DEVIATION = 110;

export const isProvisional = ({ deviation }: { deviation: number }): boolean =>
  deviation > SETTLED_DEVIATION;

/** `GET /api/players/:id`. */
export interface Profile extends NamedPlayer {
  /** By game. */
  ratings: Record<string, PlayerRating>;
  bests: PersonalBest[];
  /** The latest first. */
  recent: PlayedMatch[];
}

/** Where a player stands on one board, just after a result. */
export interface BoardStanding {
  /** That result is their best ever. */
  isBest: boolean;
  /** Of their best this week. Null for a result of a week whose board has gone. */
  weekRank: number | null;
}

/** What one match has done to a rating. */
export interface RatingChange {
  before: number;
  after: number;
  isProvisional: boolean;
}

/** Why someone is kept out. */
export interface BanNotice {
  reason: string;
  /** Null for good. */
  until: string | null;
}

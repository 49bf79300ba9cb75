// What the host of an arcade may add to it.
import type { Router } from 'express';
import type { Outcome, Standing } from '../engine/result.ts';

/** Someone who asks for a place in a room. */
export interface Visitor {
  /** The `token` that their client sent, if any, and unless it is Coinop's own. */
  token: string | undefined;
  /** If that token is Coinop's own or the issuer's, and has been checked. */
  playerId?: string;
  /** The name that they ask for. */
  name: string;
  /** Their IPv4 address, or their IPv6 network. */
  address: string;
}

/** Who a visitor is. `{}` lets them in as whoever they are without the hook. */
export interface Identity {
  /** Your own id for them. It makes them a player, and comes back in their results. */
  userId?: string;
  /** In place of the name that they asked for. They cannot change it. */
  name?: string;
}

export type Authenticate = (visitor: Visitor) => Identity | false | Promise<Identity | false>;

/** A match, or one player's run in a drop-in game, that is in the database. */
export interface StoredMatch extends Outcome {
  matchId: string;
  game: string;
  /** The values of the room's options, joined by slashes. */
  variant: string;
  standings: Standing[];
  /** When it ended, in ISO 8601. */
  at: string;
  /** Null if its replay is not kept. */
  replayId: string | null;
}

export interface Hooks {
  /** Is asked on each join, and has 3 s to answer. `false` turns the visitor away with 401. */
  authenticate?: Authenticate;
  /** Is told of each result once it is stored. What it throws is logged, and is not tried again. */
  onResult?: (match: StoredMatch) => unknown;
  /** Adds Express routes. Any site may call those under `/api`, so they never see a cookie. */
  routes?: (router: Router) => unknown;
}

// `coinop/server`. What is exported here is promised for good.
export { type Arcade, type ArcadeOptions, createArcade, type RunningArcade } from './arcade.ts';
export type { Settings } from './config.ts';
export type { Identity, StoredMatch, Visitor } from './hooks.ts';
export { NEW_RATING, rate, type Rating, winChance } from './ratings.ts';

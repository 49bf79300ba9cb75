import moveTest from '../games/move-test/game.ts';
import { type DeclaredState, declaredWire } from './declared.ts';

export const moveTestWire = declaredWire(moveTest);

/** It has `walkers`, keyed by session id. */
export const MoveTestState = moveTestWire.State;
export type MoveTestState = DeclaredState;

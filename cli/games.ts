import type { Game } from '../engine/game.ts';
import carRace from '../games/car-race/game.ts';
import grandPrix from '../games/grand-prix/game.ts';
import moveTest from '../games/move-test/game.ts';
import paddleDuel from '../games/paddle-duel/game.ts';
import spacewar from '../games/spacewar/game.ts';

/** The built-in games, without their rooms, which would load Colyseus. */
export const GAMES: readonly Game[] = [carRace, spacewar, moveTest, paddleDuel, grandPrix];

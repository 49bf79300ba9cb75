import carRace from './games/car-race/entry.ts';
import grandPrix from './games/grand-prix/entry.ts';
import moveTest from './games/move-test/entry.ts';
import paddleDuel from './games/paddle-duel/entry.ts';
import spacewar from './games/spacewar/entry.ts';
import { startPage } from './shell/start.ts';

startPage([carRace, grandPrix, spacewar, paddleDuel, moveTest]);

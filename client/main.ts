import carRace from './games/car-race/entry.ts';
import moveTest from './games/move-test/entry.ts';
import paddleDuel from './games/paddle-duel/entry.ts';
import spacewar from './games/spacewar/entry.ts';
import { startPage } from './shell/start.ts';

startPage([carRace, spacewar, paddleDuel, moveTest]);

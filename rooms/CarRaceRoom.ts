import carRace from '../games/car-race/game.ts';
import { carRaceWire } from '../schema/car-race.ts';
import { roomFor } from './colyseus/room.ts';

export class CarRaceRoom extends roomFor(carRace, carRaceWire) {}

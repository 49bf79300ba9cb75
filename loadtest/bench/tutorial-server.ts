// A baseline: the same race, hosted as the Colyseus tutorials would. It has stock matchmaking and
// patching, and no guards, recording or storage.
import { type Client, Room } from '@colyseus/core';
import { isCrashed, isShielded } from '../../games/car-race/car.ts';
import { SEATS, TICK_MS } from '../../games/car-race/constants.ts';
import {
  applyEvent,
  createRace,
  nextFreeSeat,
  type RaceEvent,
  stepRace,
} from '../../games/car-race/race.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { wholeMetres } from '../../games/car-race/units.ts';
import { itemAt } from '../../engine/item-at.ts';
import { serveStock } from './stock-server.ts';
import { TutorialCar, TutorialState } from './tutorial-state.ts';

class TutorialRoom extends Room<TutorialState> {
  override maxClients = SEATS;
  override state = new TutorialState({ track: DEFAULT_TRACK.id });
  /** Patches go out from the simulation's timer, which spares the room a second one. */
  override patchRate = 0;
  private readonly race = createRace(DEFAULT_TRACK, 1);
  private readonly cars = this.race.cars.map(() => new TutorialCar({ sessionId: '' }));

  override onCreate(): void {
    this.cars.forEach((car, seat) => this.state.cars.set(String(seat), car));
    this.onMessage('input', (client, bytes: Uint8Array) => {
      this.apply({ type: 'buttons', seat: this.seatOf(client), buttons: bytes[0] ?? 0 });
    });
    this.setSimulationInterval(() => this.update(), TICK_MS);
  }

  override onJoin({ sessionId }: Client, { name }: { name: string }): void {
    const seat = nextFreeSeat(this.race) ?? 0;
    itemAt(this.cars, seat).sessionId = sessionId;
    this.apply({ type: 'join', seat, name });
  }

  override onLeave(client: Client): void {
    const seat = this.seatOf(client);
    itemAt(this.cars, seat).sessionId = '';
    this.apply({ type: 'leave', seat });
  }

  private seatOf({ sessionId }: Client): number {
    return this.cars.findIndex((car) => car.sessionId === sessionId);
  }

  private apply(event: RaceEvent): void {
    applyEvent(this.race, DEFAULT_TRACK, event);
  }

  private update(): void {
    for (const { seat, name } of stepRace(this.race, DEFAULT_TRACK)) {
      this.apply({ type: 'join', seat, name });
    }
    this.state.tick = this.race.tick;
    for (const car of this.race.cars) {
      const wire = itemAt(this.cars, car.seat);
      wire.name = car.name;
      wire.x = car.x;
      wire.z = car.z;
      wire.heading = car.heading;
      wire.speed = car.speed;
      wire.buttons = car.buttons;
      wire.lives = car.lives;
      wire.laps = car.laps;
      wire.distance = wholeMetres(car.odometer);
      wire.crashed = isCrashed(car);
      wire.shielded = isShielded(car);
    }
    this.broadcastPatch();
  }
}

await serveStock('car_race', TutorialRoom);

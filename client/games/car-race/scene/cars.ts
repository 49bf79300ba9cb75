import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type Car, isCrashed, isShielded } from '../../../../games/car-race/car.ts';
import { SEATS } from '../../../../games/car-race/constants.ts';
import { Button } from '../../../../engine/buttons.ts';
import { paint } from '../../../stage/paint.ts';
import type { Shape } from '../../../stage/shape.ts';
import { seatColour } from '../colours.ts';
import { carIn, type ViewFrame } from '../frame.ts';
import * as shapes from './car-shapes.ts';
import { Layer, lightOf } from './light.ts';
import type { Look } from './looks.ts';
import { ease, paceOf, steeringOf } from './motion.ts';
import { wreckOf } from './wreck.ts';

/** On and off in this many ticks: under three flashes a second, the limit for photosensitivity. */
const BLINK_TICKS = 10;
const WHEEL_LOCK_RADIANS = 0.45;
const STEERING_LAG_SECONDS = 0.08;
const BODY_ROLL_RADIANS = 0.07;
/** At top speed. True speed would only strobe. */
const WHEEL_RADIANS_PER_SECOND = 45;

function meshOf(name: string, shape: Shape, material: Material, layer: number = Layer.SOLID): Mesh {
  const mesh = shape.toMesh(name, material);
  mesh.renderingGroupId = layer;
  return mesh;
}

/** What all cars share. However many show a part, it is one draw call. */
function sharedParts(scene: Scene, look: Look) {
  const solid = paint(scene, lightOf(look));
  const onGround = paint(scene, { blend: 'mix' });
  const meshes = {
    wheel: meshOf('wheel', shapes.wheelShape(), solid),
    brakeLights: meshOf('brake lights', shapes.brakeLightsShape(), paint(scene)),
    shadow: meshOf('shadow', shapes.shadowShape(), onGround, Layer.GROUND),
    shield: meshOf('shield', shapes.shieldShape(), onGround, Layer.GROUND),
  };
  for (const mesh of Object.values(meshes)) mesh.isVisible = false;
  return {
    ...meshes,
    solid,
    seeThrough: paint(scene, { ...lightOf(look), blend: 'mix', opacity: 0.5 }),
  };
}

type Parts = ReturnType<typeof sharedParts>;

class CarFigure {
  private readonly body: Mesh;
  private readonly wheels: AbstractMesh[];
  private readonly brakeLights: AbstractMesh;
  private readonly shadow: AbstractMesh;
  private readonly shield: AbstractMesh;
  private steering = 0;

  constructor(
    private readonly parts: Parts,
    seat: number,
  ) {
    this.body = meshOf('car', shapes.bodyShape(seat, seatColour(seat)), parts.solid);
    this.wheels = shapes.WHEELS.map(({ x, y, z }) => {
      const wheel = parts.wheel.createInstance('wheel');
      wheel.position.set(x, y, z);
      return wheel;
    });
    this.brakeLights = parts.brakeLights.createInstance('brake lights');
    for (const part of [...this.wheels, this.brakeLights]) part.parent = this.body;
    this.shadow = parts.shadow.createInstance('shadow');
    this.shield = parts.shield.createInstance('shield');
    this.shield.parent = this.shadow;
  }

  show(car: Car | undefined, frame: ViewFrame, seconds: number, isCalm: boolean): void {
    for (const part of [this.body, this.shadow]) part.setEnabled(car !== undefined);
    if (!car) return;
    const { back, up, yaw, tilt } = wreckOf(car, frame, isCalm);
    const x = car.x - back * Math.sin(car.heading);
    const z = car.z - back * Math.cos(car.heading);
    this.steering = ease(this.steering, steeringOf(car), seconds, STEERING_LAG_SECONDS);
    const roll = this.steering * paceOf(car) * BODY_ROLL_RADIANS;
    this.body.position.set(x, up, z);
    this.body.rotation.set(-tilt, car.heading + yaw, tilt + roll);
    this.shadow.position.set(x, 0, z);
    this.shadow.rotation.y = car.heading + yaw;
    for (const wheel of this.wheels) {
      wheel.rotation.x += paceOf(car) * WHEEL_RADIANS_PER_SECOND * seconds;
      if (wheel.position.z > 0) wheel.rotation.y = this.steering * WHEEL_LOCK_RADIANS;
    }

    const hasShield = isShielded(car) && !isCrashed(car);
    const isBlinking = hasShield && !isCalm && frame.tick % BLINK_TICKS < BLINK_TICKS / 2;
    // A parked car can be driven through, so it looks like the ghost: no wheels and no shadow.
    for (const part of [...this.wheels, this.shadow]) part.isVisible = !car.parked;
    this.body.material = isBlinking || car.parked ? this.parts.seeThrough : this.parts.solid;
    this.shield.isVisible = hasShield;
    this.brakeLights.isVisible = (car.buttons & Button.DOWN) !== 0;
  }
}

/** The seven cars and the ghost. */
export class Cars {
  private readonly figures: CarFigure[];
  private readonly ghost: Mesh;

  constructor(scene: Scene, look: Look) {
    const parts = sharedParts(scene, look);
    // Only the nearest surface shows, not the insides of the car.
    parts.seeThrough.needDepthPrePass = true;
    this.figures = Array.from({ length: SEATS }, (_, seat) => new CarFigure(parts, seat));
    this.ghost = meshOf('ghost', shapes.ghostShape(), parts.seeThrough);
  }

  show(frame: ViewFrame, seconds: number, isCalm: boolean): void {
    this.figures.forEach((figure, seat) => figure.show(carIn(frame, seat), frame, seconds, isCalm));
    this.ghost.isVisible = frame.ghost !== undefined;
    if (!frame.ghost) return;
    this.ghost.position.set(frame.ghost.x, 0, frame.ghost.z);
    this.ghost.rotation.y = frame.ghost.heading;
  }
}

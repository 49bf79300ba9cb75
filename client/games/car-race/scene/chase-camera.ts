import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { Car } from '../../../../games/car-race/car.ts';
import { wrapAngle } from '../../../../engine/maths.ts';
import type { Vec } from '../../../stage/shape.ts';
import type { Stage } from '../../../stage/stage.ts';
import { followedCar, isSameRun, type ViewFrame } from '../frame.ts';
import { ease, paceOf, steeringOf } from './motion.ts';
import { wreckOf } from './wreck.ts';

/** In CSS pixels, and units in front of the camera. */
export interface ScreenPoint {
  x: number;
  y: number;
  depth: number;
}

const BEHIND_UNITS = 8;
const ABOVE_UNITS = 4;
const DIP_RADIANS = 0.19;
const DIP_RADIANS_PER_UNIT_THROWN = 0.01;
const FIELD_RADIANS = 0.9;
/** On an upright phone the field grows until this much of it lies across the screen. */
const LEAST_FIELD_ACROSS_RADIANS = 0.78;
const RETREAT_UNITS_PER_RADIAN = 2;
/** At top speed. */
const WIDENING_RADIANS = 0.2;
const LEAN_RADIANS = 0.045;
const WIDENING_LAG_SECONDS = 0.4;
const LEAN_LAG_SECONDS = 0.3;
const TURN_LAG_SECONDS = 0.14;
const SWOOP_LAG_SECONDS = 0.12;

export class ChaseCamera {
  private readonly camera: TargetCamera;
  private followed: Car | undefined;
  private heading = 0;
  private pace = 0;
  private lean = 0;
  /** It flies with a tumbling car, and swoops back when that restarts. */
  private thrown = { back: 0, up: 0 };

  constructor(private readonly stage: Stage) {
    this.camera = new TargetCamera('chase', Vector3.Zero(), stage.scene);
    this.camera.maxZ = 4000;
    // Otherwise Babylon renews the up vector only when the roll changes, and the horizon tips.
    this.camera.updateUpVectorFromRotation = true;
  }

  follow(frame: ViewFrame, seconds: number, isCalm: boolean): void {
    const car = followedCar(frame);
    const step = this.followed && isSameRun(this.followed, car) ? seconds : Infinity;
    this.followed = car;

    const lag = wrapAngle(this.heading - car.heading);
    this.heading = car.heading + ease(lag, 0, step, TURN_LAG_SECONDS);
    this.pace = ease(this.pace, isCalm ? 0 : paceOf(car), step, WIDENING_LAG_SECONDS);
    this.lean = ease(this.lean, steeringOf(car) * this.pace * LEAN_RADIANS, step, LEAN_LAG_SECONDS);
    const wreck = wreckOf(car, frame, isCalm);
    for (const way of ['back', 'up'] as const) {
      this.thrown[way] = Math.max(wreck[way], ease(this.thrown[way], 0, step, SWOOP_LAG_SECONDS));
    }

    const { width, height } = this.stage.size;
    const upright = 2 * Math.atan((Math.tan(LEAST_FIELD_ACROSS_RADIANS / 2) * height) / width);
    const field = Math.max(FIELD_RADIANS, upright);
    const retreat = RETREAT_UNITS_PER_RADIAN * (field - FIELD_RADIANS);
    const behind = BEHIND_UNITS + retreat - this.pace + this.thrown.back;
    const { camera, heading } = this;
    camera.fov = field + WIDENING_RADIANS * this.pace;
    camera.position.set(
      car.x - behind * Math.sin(heading),
      ABOVE_UNITS + retreat + this.thrown.up,
      car.z - behind * Math.cos(heading),
    );
    // A camera in a right-handed scene looks along its own -z.
    const dip = DIP_RADIANS + DIP_RADIANS_PER_UNIT_THROWN * this.thrown.up;
    camera.rotation.set(-dip, heading + Math.PI, this.lean);
  }

  /** Undefined behind the camera. */
  project([x, y, z]: Vec): ScreenPoint | undefined {
    const toClip = this.camera.getViewMatrix().multiply(this.camera.getProjectionMatrix());
    const clip = Vector4.TransformCoordinates(new Vector3(x, y, z), toClip);
    if (clip.w <= 0) return;
    const { width, height } = this.stage.size;
    return {
      x: ((1 + clip.x / clip.w) * width) / 2,
      y: ((1 - clip.y / clip.w) * height) / 2,
      depth: clip.w,
    };
  }
}

import { TICKS_PER_SECOND } from '../../../games/car-race/constants.ts';
import type { Pose, Track } from '../../../games/car-race/track.ts';
import { clamp } from '../../../engine/maths.ts';
import { openStage, type StageSetting } from '../../stage/stage.ts';
import { h } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { prefersReducedMotion } from '../../ui/motion.ts';
import { describeTrack } from './circuits.ts';
import type { ViewFrame } from './frame.ts';
import { type Call, callouts } from './hud/callouts.ts';
import { speedometer } from './hud/gauges.ts';
import { minimap } from './hud/minimap.ts';
import { nameTags } from './hud/name-tags.ts';
import { type Ranked, standings } from './hud/standings.ts';
import { type Moment, momentsBetween } from './moments.ts';
import './race.css';
import { Cars } from './scene/cars.ts';
import { ChaseCamera } from './scene/chase-camera.ts';
import { buildCircuit, buildStartLamps } from './scene/circuit.ts';
import { Debris } from './scene/debris.ts';
import { LOOKS } from './scene/looks.ts';
import { raceSound } from './sound.ts';
import { t } from './strings.ts';

interface HudPart<Frame> {
  element: HTMLElement;
  show(frame: Frame): void;
}

/** What one kind of race shows that the other does not. */
export interface Readouts<Frame> {
  gauges: HudPart<Frame>;
  /** Above the call-outs. */
  signals?: HudPart<Frame>;
  /** The leader first. */
  rank(frame: Frame): Ranked[];
  momentsOfFollowedCar: (before: Frame | undefined, now: Frame) => Moment[];
  callFor(moment: Moment, frame: Frame): Call | undefined;
}

export interface RaceViewOptions<Frame> extends StageSetting {
  track: Track;
  readouts: Readouts<Frame>;
  /** The places of a standing start, to mark on the road. */
  grid?: readonly Pose[];
  /** Makes the standings buttons that pick a car to follow. */
  onFollow?: (seat: number) => void;
}

export interface RaceView<Frame> {
  /** Under the run's gauges: room for more of them. */
  readonly gauges: HTMLElement;
  /** While false, the standings cannot be used to pick a car. */
  canFollow: boolean;
  /** Draws whatever `nextFrame` gives, on every frame from now on. */
  onFrame(nextFrame: () => Frame): void;
}

/** A race's scene, HUD and sound. It knows nothing of where frames come from. Needs WebGL. */
export function openRaceView<Frame extends ViewFrame>(
  options: RaceViewOptions<Frame>,
): RaceView<Frame> | undefined {
  const { signal, track, readouts, grid = [], onFollow } = options;
  const { name, look = 'dusk' } = describeTrack(track);
  const stage = openStage(options, t.picture(name));
  if (!stage) return;

  buildCircuit(stage.scene, track, LOOKS[look], grid);
  const showLamps = buildStartLamps(stage.scene, track);
  const camera = new ChaseCamera(stage);
  const cars = new Cars(stage.scene, LOOKS[look]);
  const debris = new Debris(stage.scene);
  const sound = raceSound(signal);

  const tags = nameTags(camera);
  const speed = speedometer();
  const map = minimap(track);
  const order = standings(onFollow);
  const calls = callouts(signal);
  const gauges = h('div', { class: 'hud top-left' }, readouts.gauges.element);
  const hud = h(
    'div',
    { class: 'race-hud' },
    tags.element,
    gauges,
    h('div', { class: 'hud top-right' }, order.element),
    h('div', { class: 'hud bottom-left' }, map.element),
    h('div', { class: 'hud bottom-right' }, speed.element),
    h('div', { class: 'hud centre' }, readouts.signals?.element, calls.element),
  );
  stage.canvas.after(hud);
  onAbort(signal, () => hud.remove());

  let before: Frame | undefined;
  const draw = (frame: Frame, seconds: number) => {
    const isCalm = prefersReducedMotion();
    // Wheels and debris keep the race's time, which a replay can pause or hurry.
    const raceSeconds = clamp((frame.tick - (before ?? frame).tick) / TICKS_PER_SECOND, 0, 1);
    debris.fall(raceSeconds);
    for (const moment of momentsBetween(before, frame, readouts.momentsOfFollowedCar)) {
      if (moment.type === 'crash' && !isCalm) debris.burst(moment.car);
      const call = readouts.callFor(moment, frame);
      if (call) calls.announce(call);
      sound.play(moment, frame);
    }
    before = frame;
    camera.follow(frame, Math.max(seconds, raceSeconds), isCalm);
    cars.show(frame, raceSeconds, isCalm);
    sound.follow(frame, raceSeconds > 0);
    order.element.disabled = !view.canFollow;
    order.show(readouts.rank(frame), frame.followSeat);
    showLamps(frame.redLights);
    for (const part of [tags, readouts.gauges, readouts.signals, speed, map]) part?.show(frame);
  };
  const view: RaceView<Frame> = {
    gauges,
    canFollow: onFollow !== undefined,
    onFrame: (nextFrame) => stage.onFrame((seconds) => draw(nextFrame(), seconds)),
  };
  return view;
}

import { TICKS_PER_SECOND } from '../../../games/car-race/constants.ts';
import type { Track } from '../../../games/car-race/track.ts';
import { clamp } from '../../../engine/maths.ts';
import { openStage, type StageSetting } from '../../stage/stage.ts';
import { h } from '../../ui/dom.ts';
import { onAbort } from '../../ui/lifetime.ts';
import { prefersReducedMotion } from '../../ui/motion.ts';
import type { ViewFrame } from './frame.ts';
import { callouts } from './hud/callouts.ts';
import { runGauges, speedometer } from './hud/gauges.ts';
import { minimap } from './hud/minimap.ts';
import { nameTags } from './hud/name-tags.ts';
import { standings } from './hud/standings.ts';
import { momentsBetween } from './moments.ts';
import './race.css';
import { Cars } from './scene/cars.ts';
import { ChaseCamera } from './scene/chase-camera.ts';
import { buildCircuit } from './scene/circuit.ts';
import { Debris } from './scene/debris.ts';
import { raceSound } from './sound.ts';
import { t } from './strings.ts';

export interface RaceViewOptions extends StageSetting {
  track: Track;
  /** Makes the standings buttons that pick a car to follow. */
  onFollow?: (seat: number) => void;
}

export interface RaceView {
  /** Under the run's gauges: room for more of them. */
  readonly gauges: HTMLElement;
  /** While false, the standings cannot be used to pick a car. */
  canFollow: boolean;
  /** Draws whatever `nextFrame` gives, on every frame from now on. */
  onFrame(nextFrame: () => ViewFrame): void;
}

/** A race's scene, HUD and sound. It knows nothing of where frames come from. Needs WebGL. */
export function openRaceView(options: RaceViewOptions): RaceView | undefined {
  const { signal, track, onFollow } = options;
  const stage = openStage(options, t.picture(track.name));
  if (!stage) return;

  buildCircuit(stage.scene, track);
  const camera = new ChaseCamera(stage);
  const cars = new Cars(stage.scene);
  const debris = new Debris(stage.scene);
  const sound = raceSound(signal);

  const tags = nameTags(camera);
  const run = runGauges();
  const speed = speedometer();
  const map = minimap(track);
  const order = standings(onFollow);
  const calls = callouts(signal);
  const gauges = h('div', { class: 'hud top-left' }, run.element);
  const hud = h(
    'div',
    { class: 'race-hud' },
    tags.element,
    gauges,
    h('div', { class: 'hud top-right' }, order.element),
    h('div', { class: 'hud bottom-left' }, map.element),
    h('div', { class: 'hud bottom-right' }, speed.element),
    calls.element,
  );
  stage.canvas.after(hud);
  onAbort(signal, () => hud.remove());

  let before: ViewFrame | undefined;
  const draw = (frame: ViewFrame, seconds: number) => {
    const isCalm = prefersReducedMotion();
    // Wheels and debris keep the race's time, which a replay can pause or hurry.
    const raceSeconds = clamp((frame.tick - (before ?? frame).tick) / TICKS_PER_SECOND, 0, 1);
    debris.fall(raceSeconds);
    for (const moment of momentsBetween(before, frame)) {
      if (moment.type === 'crash' && !isCalm) debris.burst(moment.car);
      calls.announce(moment);
      sound.play(moment, frame);
    }
    before = frame;
    camera.follow(frame, Math.max(seconds, raceSeconds), isCalm);
    cars.show(frame, raceSeconds, isCalm);
    sound.follow(frame, raceSeconds > 0);
    order.element.disabled = !view.canFollow;
    for (const part of [tags, run, speed, map, order]) part.show(frame);
  };
  const view: RaceView = {
    gauges,
    canFollow: onFollow !== undefined,
    onFrame: (nextFrame) => stage.onFrame((seconds) => draw(nextFrame(), seconds)),
  };
  return view;
}

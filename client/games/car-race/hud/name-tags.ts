import { SEATS } from '../../../../games/car-race/constants.ts';
import type { Pose } from '../../../../games/car-race/track.ts';
import { clamp } from '../../../../engine/maths.ts';
import { h, setText } from '../../../ui/dom.ts';
import { seatColour } from '../colours.ts';
import { carIn, isDriverless, type ViewFrame } from '../frame.ts';
import type { ChaseCamera } from '../scene/chase-camera.ts';
import { t } from '../strings.ts';

const HEIGHT_UNITS = 1.6;
const NEAREST_UNITS = 3;
const FULL_SIZE_UNITS = 25;
const FURTHEST_UNITS = 140;

/** Names over the rivals. They are page text, so any script shows, and stays sharp. */
export function nameTags(camera: ChaseCamera) {
  const ghost = h('span', { class: 'race-name ghost' }, t.ghost);
  const tags = Array.from({ length: SEATS }, (_, seat) => {
    const tag = h('bdi', { class: 'race-name' });
    tag.style.borderColor = seatColour(seat);
    return tag;
  });

  function place(tag: HTMLElement, pose: Pose | undefined) {
    const point = pose && camera.project([pose.x, HEIGHT_UNITS, pose.z]);
    const isInView = point && point.depth > NEAREST_UNITS && point.depth < FURTHEST_UNITS;
    tag.hidden = !isInView;
    if (!isInView) return;
    const scale = clamp(Math.sqrt(FULL_SIZE_UNITS / point.depth), 0.7, 1);
    tag.style.transform = `translate(${point.x}px, ${point.y}px) scale(${scale}) translate(-50%, -100%)`;
    tag.style.zIndex = String(Math.round(FURTHEST_UNITS - point.depth));
  }

  return {
    element: h('div', { class: 'race-names', 'aria-hidden': 'true' }, ghost, ...tags),
    show(frame: ViewFrame): void {
      for (const [seat, tag] of tags.entries()) {
        const car = carIn(frame, seat);
        place(tag, seat === frame.followSeat ? undefined : car);
        if (!car) continue;
        setText(tag, car.parked ? t.parked(car.name) : car.name);
        tag.classList.toggle('npc', isDriverless(car));
      }
      place(ghost, frame.ghost);
    },
  };
}

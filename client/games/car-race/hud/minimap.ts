import { isNpc } from '../../../../games/car-race/car.ts';
import { SEATS } from '../../../../games/car-race/constants.ts';
import type { Pose, Track } from '../../../../games/car-race/track.ts';
import { itemAt } from '../../../../engine/item-at.ts';
import { h, picture } from '../../../ui/dom.ts';
import { seatColour } from '../colours.ts';
import type { ViewFrame } from '../frame.ts';

const MARGIN_UNITS = 50;
const START_MARK_UNITS = 32;

function extent(values: number[]) {
  const from = Math.min(...values) - MARGIN_UNITS;
  return { from, size: Math.max(...values) + MARGIN_UNITS - from };
}

/** The circuit from above, with x to the right and z down. The followed car is an arrow. */
export function minimap(track: Track) {
  const across = extent(track.centre.map(([x]) => x));
  const down = extent(track.centre.map(([, z]) => z));
  const [left, right] = [track.poseAt(0, START_MARK_UNITS), track.poseAt(0, -START_MARK_UNITS)];
  const outline = picture(
    `<svg viewBox="${across.from} ${down.from} ${across.size} ${down.size}">
      <polygon points="${track.centre.join(' ')}"/>
      <path d="M${left.x} ${left.z}L${right.x} ${right.z}"/>
    </svg>`,
  );
  const ghost = h('span', { class: 'race-marker ghost' });
  const markers = Array.from({ length: SEATS }, (_, seat) => {
    const marker = h('span', { class: 'race-marker' });
    marker.style.color = seatColour(seat);
    return marker;
  });
  const element = h(
    'div',
    { class: 'race-map', 'aria-hidden': 'true' },
    outline,
    ghost,
    ...markers,
  );
  element.style.aspectRatio = String(across.size / down.size);

  function place({ style }: HTMLElement, { x, z, heading }: Pose) {
    style.left = `${(100 * (x - across.from)) / across.size}%`;
    style.top = `${(100 * (z - down.from)) / down.size}%`;
    style.rotate = `${Math.PI - heading}rad`;
  }

  return {
    element,
    show(frame: ViewFrame): void {
      for (const car of frame.cars) {
        const marker = itemAt(markers, car.seat);
        place(marker, car);
        marker.classList.toggle('followed', car.seat === frame.followSeat);
        marker.classList.toggle('npc', isNpc(car));
      }
      ghost.hidden = !frame.ghost;
      if (frame.ghost) place(ghost, frame.ghost);
    },
  };
}

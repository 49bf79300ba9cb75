import { SEATS } from '../../../../games/car-race/constants.ts';
import type { Pose, Track } from '../../../../games/car-race/track.ts';
import { h, picture } from '../../../ui/dom.ts';
import { seatColour } from '../colours.ts';
import { carIn, isDriverless, type ViewFrame } from '../frame.ts';
import { frameRound } from '../outline.ts';

/** How far the start line reaches to each side, as a share of the map's size. */
const START_MARK_SHARE = 0.035;
/** A taller map would crowd a small screen. */
const LEAST_ASPECT = 1.5;

/** The circuit from above, with x to the right and z down. The followed car is an arrow. */
export function minimap(track: Track) {
  const { across, down } = frameRound(track.centre, LEAST_ASPECT);
  const [left, right] = [1, -1].map((side) =>
    track.poseAt(0, side * START_MARK_SHARE * across.size),
  ) as [Pose, Pose];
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
      for (const [seat, marker] of markers.entries()) {
        const car = carIn(frame, seat);
        marker.hidden = !car;
        if (!car) continue;
        place(marker, car);
        marker.classList.toggle('followed', car.seat === frame.followSeat);
        marker.classList.toggle('npc', isDriverless(car));
      }
      ghost.hidden = !frame.ghost;
      if (frame.ghost) place(ghost, frame.ghost);
    },
  };
}

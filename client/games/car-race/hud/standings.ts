import { isNpc } from '../../../../games/car-race/car.ts';
import { SEATS } from '../../../../games/car-race/constants.ts';
import { wholeMetres } from '../../../../games/car-race/units.ts';
import { itemAt } from '../../../../engine/item-at.ts';
import { formatMetres } from '../../../i18n/format.ts';
import { h, setText } from '../../../ui/dom.ts';
import { seatColour } from '../colours.ts';
import type { ViewFrame } from '../frame.ts';
import { t } from '../strings.ts';

/** The seven cars by the distance of their runs. */
export function standings(onPick?: (seat: number) => void) {
  const rows = Array.from({ length: SEATS }, (_, seat) => {
    const [place, name, distance] = [h('b'), h('bdi'), h('span')];
    const button = h(
      'button',
      { type: 'button', onclick: () => onPick?.(seat) },
      place,
      name,
      distance,
    );
    button.style.borderColor = seatColour(seat);
    return { button, place, name, distance };
  });

  return {
    element: h(
      'fieldset',
      { class: 'race-standings', 'aria-label': t.standings },
      ...rows.map((row) => row.button),
    ),
    show(frame: ViewFrame): void {
      const order = frame.cars.toSorted((a, b) => b.odometer - a.odometer);
      order.forEach((car, index) => {
        const { button, place, name, distance } = itemAt(rows, car.seat);
        // Moving the element itself would take the focus from it.
        button.style.order = String(index);
        button.ariaPressed = String(car.seat === frame.followSeat);
        button.classList.toggle('npc', isNpc(car));
        setText(place, String(index + 1));
        setText(name, car.name);
        setText(distance, formatMetres(wholeMetres(car.odometer)));
      });
    },
  };
}

import { SEATS } from '../../../../games/car-race/constants.ts';
import { h, setText } from '../../../ui/dom.ts';
import { seatColour } from '../colours.ts';
import { isDriverless, type ViewCar } from '../frame.ts';
import { t } from '../strings.ts';

export interface Ranked {
  car: ViewCar;
  /** What its place rests on, such as a distance or a gap. */
  figure: string;
}

/** A row for each car. */
export function standings(onPick?: (seat: number) => void) {
  const rows = Array.from({ length: SEATS }, (_, seat) => {
    const [place, name, figure] = [h('b'), h('bdi'), h('span')];
    const button = h(
      'button',
      { type: 'button', onclick: () => onPick?.(seat) },
      place,
      name,
      figure,
    );
    button.style.borderColor = seatColour(seat);
    return { button, place, name, figure };
  });

  return {
    element: h(
      'fieldset',
      { class: 'race-standings', 'aria-label': t.standings },
      ...rows.map((row) => row.button),
    ),
    /** `order` has the leader first. */
    show(order: Ranked[], followSeat: number): void {
      for (const [seat, { button, place, name, figure }] of rows.entries()) {
        const index = order.findIndex(({ car }) => car.seat === seat);
        const ranked = order[index];
        button.hidden = !ranked;
        if (!ranked) continue;
        // Moving the element itself would take the focus from it.
        button.style.order = String(index);
        button.ariaPressed = String(seat === followSeat);
        button.classList.toggle('npc', isDriverless(ranked.car));
        setText(place, String(index + 1));
        setText(name, ranked.car.name);
        setText(figure, ranked.figure);
      }
    },
  };
}

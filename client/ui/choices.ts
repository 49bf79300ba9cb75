import type { Choices, Chosen, OptionValue } from '../../engine/options.ts';
import { h } from './dom.ts';

interface ChoiceRows {
  choices: Choices;
  chosen: Partial<Chosen>;
  labelOf?: (word: string) => string;
  onChoose: (name: string, value: OptionValue) => void;
}

/** A row of buttons for each choice that has more than one value. Unlike a list, a gamepad works it. */
export function choiceRows({
  choices,
  chosen,
  labelOf = String,
  onChoose,
}: ChoiceRows): HTMLElement[] {
  const offered = Object.entries(choices).filter(([, { values }]) => values.length > 1);
  return offered.map(([name, { values }]) => {
    const buttons = values.map((value) => {
      function onclick() {
        for (const each of buttons) each.ariaPressed = String(each === button);
        onChoose(name, value);
      }
      const isChosen = String(value === (chosen[name] ?? values[0]));
      const props = {
        class: 'button',
        type: 'button',
        value: String(value),
        'aria-pressed': isChosen,
        onclick,
      };
      const button: HTMLElement = h('button', props, labelOf(String(value)));
      return button;
    });
    const label = labelOf(name);
    return h(
      'div',
      { class: 'choice', role: 'group', 'aria-label': label },
      h('span', {}, label),
      ...buttons,
    );
  });
}

/** For a row whose choice is also changed from elsewhere. */
export function markChosen(row: HTMLElement | undefined, value: OptionValue): void {
  for (const button of row?.querySelectorAll('button') ?? []) {
    button.ariaPressed = String(button.value === String(value));
  }
}

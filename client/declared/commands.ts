import type { Chosen, OptionValue } from '../../engine/options.ts';
import type { Session } from '../net/session.ts';
import { choiceRows } from '../ui/choices.ts';

/** By game: what the player last chose, for as long as the page lives. */
const chosenByGame = new Map<string, Chosen>();

function chosenIn({ game }: Session): Chosen {
  const chosen = chosenByGame.get(game.name) ?? {};
  chosenByGame.set(game.name, chosen);
  return chosen;
}

export function commandRows(session: Session, labelOf: (word: string) => string): HTMLElement[] {
  const chosen = chosenIn(session);
  function onChoose(name: string, value: OptionValue) {
    chosen[name] = value;
    session.command(name, value);
  }
  return choiceRows({ choices: session.game.commands, chosen, labelOf, onChoose });
}

/** After a reload the room still has the player's choices. A new room is told them. */
export function carryCommandsOver(session: Session, inRoom: Partial<Chosen> = {}): void {
  const chosen = Object.assign(chosenIn(session), inRoom);
  for (const [name, value] of Object.entries(chosen)) {
    if (inRoom[name] === undefined) session.command(name, value);
  }
}

import { cleanName, DEFAULT_NAME } from '../../schema/names.ts';
import { remembered } from '../ui/remembered.ts';

const typed = remembered('name');
/** Set while the server has not heard of what was typed. */
const unsent = remembered('nameUnsent');

/** Fires `change` when the server has given the name. */
export const nameEvents = new EventTarget();

export const playerName = (): string => cleanName(typed.get() ?? '');

/** For a field: empty while there is none. */
export const typedName = (): string => (typed.get() ? playerName() : '');

export const isNameUnsent = (): boolean => unsent.get() !== undefined;

export function typeName(text: string): void {
  typed.set(text);
  unsent.set('yes');
}

/** The server's word counts: another device, or an operator, may have changed the name. */
export function takeName(name: string): void {
  unsent.set(undefined);
  if (name === playerName()) return;
  typed.set(name === DEFAULT_NAME ? undefined : name);
  nameEvents.dispatchEvent(new Event('change'));
}

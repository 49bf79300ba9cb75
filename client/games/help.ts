import { isTouchScreen } from '../input/device.ts';
import type { Localised } from './game-client.ts';

/** Help that names the controls which the reader has. */
export const helpFor = (help: { keys: Localised; touch: Localised }): Localised =>
  isTouchScreen() ? help.touch : help.keys;

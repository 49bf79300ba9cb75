/** Whether the main way to point is a finger, as on a phone or a tablet. */
export const isTouchScreen = (): boolean => matchMedia('(pointer: coarse)').matches;

import { schema, type SchemaType } from '@colyseus/schema';

export const TutorialCar = schema(
  {
    sessionId: 'string',
    name: 'string',
    x: 'number',
    z: 'number',
    heading: 'number',
    speed: 'number',
    buttons: 'number',
    lives: 'number',
    laps: 'number',
    distance: 'number',
    crashed: 'boolean',
    shielded: 'boolean',
  },
  'TutorialCar',
);
export type TutorialCar = SchemaType<typeof TutorialCar>;

export const TutorialState = schema(
  { tick: 'number', track: 'string', cars: { map: TutorialCar } },
  'TutorialState',
);
export type TutorialState = SchemaType<typeof TutorialState>;

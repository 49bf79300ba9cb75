export * from '../car-race/replay/ghost.ts';

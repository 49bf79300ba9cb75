import { createArcade } from 'coinop/server';
import game from './game.ts';

export default createArcade({ games: [game] });

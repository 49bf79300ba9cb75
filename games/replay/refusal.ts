export { ReplayRefusal } from '../../engine/replay/refusal.ts';
import type { ReplayFault } from '../../engine/replay/refusal.ts';
export type RefusalCode = Exclude<ReplayFault, 'unknown_game'>;

import { figure } from '../../support/table.ts';
import { type Findings, none } from '../checks.ts';
import type { StoredRun } from '../stored-runs.ts';

/** What one racer saw between joining and the close of its socket. Its name is unique. */
export interface Stay {
  name: string;
  roomId: string;
  /** How far its car had gone in the last state that came. */
  metresSeen: number;
  /** From `run_over`, if that came. */
  toldScore: number | undefined;
  closeCode: number;
}

/** Sets each run that was begun against the database. A run of 0 m is not stored, by the rules. */
export function auditRuns(stays: Stay[], stored: StoredRun[]): Omit<Findings, 'summary'> {
  const scores = new Map(stored.map(({ name, score }) => [name, score]));
  const begun = stays.filter(({ metresSeen, toldScore = 0 }) => metresSeen > 0 || toldScore > 0);
  const isStored = ({ name }: Stay) => scores.has(name);
  const faults = Object.entries({
    'not stored': begun.filter((stay) => !isStored(stay)),
    'closed without a result': begun.filter(({ toldScore }) => toldScore === undefined),
    'told another score than is stored': begun
      .filter(isStored)
      .filter(({ name, toldScore }) => toldScore !== undefined && toldScore !== scores.get(name)),
  });
  return {
    checks: [
      ['runs begun', figure(begun.length), begun.length > 0],
      ...faults.map(([fault, cases]) => none(`… ${fault}`, cases.length)),
      none('… stored twice', stored.length - scores.size),
    ],
    details: faults.flatMap(([fault, cases]) =>
      cases.map((stay) => `${fault}: ${JSON.stringify(stay)}`),
    ),
  };
}

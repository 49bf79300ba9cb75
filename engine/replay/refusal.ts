export type ReplayFault =
  | 'not_a_replay'
  | 'too_large'
  | 'newer_version'
  | 'unknown_game'
  | 'unknown_circuit'
  | 'damaged'
  | 'impossible'
  | 'false_claim';

/** Why a file is no evidence of a result. */
export class ReplayRefusal extends Error {
  constructor(
    readonly code: ReplayFault,
    message: string,
  ) {
    super(message);
  }
}

export const damaged = (detail: string) =>
  new ReplayRefusal('damaged', `The replay is damaged: ${detail}.`);

export const impossible = (detail: string) =>
  new ReplayRefusal('impossible', `The replay shows what cannot happen: ${detail}.`);

export const falseClaim = (detail: string) =>
  new ReplayRefusal('false_claim', `The replay does not check out: ${detail}.`);

/** Runs `work` on what a file holds. Whatever else it throws, the file's contents caused. */
export function blamingFile<T>(refusal: (detail: string) => ReplayRefusal, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof ReplayRefusal) throw error;
    // Other errors may quote the file, whose text is not safe to print.
    const isOurs = error instanceof RangeError && /^[\w ,.]+$/.test(error.message);
    throw refusal(isOurs ? error.message : 'it holds data that its game cannot have');
  }
}

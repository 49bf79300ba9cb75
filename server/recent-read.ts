/** Callers who ask the same within `keptMs` share one read. */
export function recentRead<Args extends unknown[], T>(
  keptMs: number,
  read: (...args: Args) => Promise<T>,
): (...args: Args) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (...args) => {
    const key = JSON.stringify(args);
    let answer = answers.get(key);
    if (!answer) {
      answers.set(key, (answer = read(...args)));
      setTimeout(() => answers.delete(key), keptMs).unref();
    }
    return answer;
  };
}

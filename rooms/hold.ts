/** While it is on, whatever would happen in a room waits, and then happens in its order. */
export class Hold {
  private waiting: (() => void)[] | undefined;

  get isOn(): boolean {
    return this.waiting !== undefined;
  }

  begin(): void {
    this.waiting ??= [];
  }

  run(work: () => void): void {
    if (this.waiting) this.waiting.push(work);
    else work();
  }

  end(): void {
    const { waiting = [] } = this;
    this.waiting = undefined;
    for (const work of waiting) this.run(work);
  }
}

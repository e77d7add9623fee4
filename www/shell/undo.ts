// The links that came before each gesture. A frame's history is its host's, so this keeps its own.

const DEEPEST = 200;

export class Undo {
  private past: string[] = [];
  private future: string[] = [];
  private present: string | undefined;

  private isDue = false;

  /** A link within a gesture takes the place of the one before it. */
  record(link: string, startsGesture: boolean): void {
    // A gesture's first event may change nothing.
    this.isDue ||= startsGesture;
    if (link === this.present) return;
    if (this.isDue && this.present !== undefined) {
      this.past = [...this.past.slice(-DEEPEST), this.present];
      this.future = [];
    }
    this.replace(link);
  }

  /** For a change that is not a step to undo. */
  replace(link: string): void {
    [this.present, this.isDue] = [link, false];
  }

  /** As `replace`, but a gesture that has yet to change anything stays due. */
  amend(link: string): void {
    this.present = link;
  }

  restart(link: string): void {
    [this.past, this.future] = [[], []];
    this.replace(link);
  }

  can(redo: boolean): boolean {
    return (redo ? this.future : this.past).length > 0;
  }

  /** Whether a step back or forward would stay in this chapter or lesson. */
  staysHere(redo: boolean): boolean {
    const path = (link: string | undefined): string | undefined => link?.split("?")[0];
    return path((redo ? this.future : this.past).at(-1)) === path(this.present);
  }

  back(): string | undefined {
    return this.step(this.past, this.future);
  }

  forward(): string | undefined {
    return this.step(this.future, this.past);
  }

  private step(from: string[], to: string[]): string | undefined {
    const link = from.pop();
    if (link === undefined || this.present === undefined) return undefined;
    to.push(this.present);
    this.present = link;
    return link;
  }
}

// What the player has typed, from Send until the server says that it was said.
import type { WorldEvent } from '../net/protocol';

export interface Letter {
  /** Undefined if there was none when it was written. */
  readonly character: string | undefined;
  readonly text: string;
  /** A `doubtful` one was sent on a connection that was lost. It is never sent again unasked: it may have arrived. */
  state: 'queued' | 'sent' | 'doubtful' | 'refused';
  reason?: string;
}

export class Outbox {
  /** Oldest first. Each change makes a new array. */
  letters: readonly Letter[] = [];

  add(character: string | undefined, text: string): void {
    this.letters = [...this.letters, { character, text, state: 'queued' }];
  }

  remove(letter: Letter | undefined): void {
    if (letter) this.letters = this.letters.filter((each) => each !== letter);
  }

  /** Those that must now be sent. */
  takeQueued(): Letter[] {
    return this.move('queued', 'sent');
  }

  loseConnection(): void {
    this.move('sent', 'doubtful');
  }

  /** A line in the history shows that a doubtful one did arrive. */
  confirm(character: string, text: string): void {
    this.remove(
      this.letters.find((each) => each.state === 'doubtful' && each.character === character && each.text === text),
    );
  }

  /** `events` are this player's, of one frame. */
  observe(events: readonly WorldEvent[]): void {
    const said = events.filter(({ type }) => type === 'said');
    for (const { text } of said) this.remove(this.letters.find((each) => each.state === 'sent' && each.text === text));
    // A refusal that comes with `said` is of what the words asked for, and the computer answers that.
    const refusals =
      said.length > 0 ? [] : events.filter(({ type, command }) => type === 'refused' && command === 'say');
    for (const { reason } of refusals) {
      const letter = this.letters.find(({ state }) => state === 'sent');
      if (letter) Object.assign(letter, { state: 'refused', reason });
      this.letters = [...this.letters];
    }
  }

  private move(from: Letter['state'], to: Letter['state']): Letter[] {
    const moved = this.letters.filter(({ state }) => state === from);
    for (const letter of moved) letter.state = to;
    if (moved.length > 0) this.letters = [...this.letters];
    return moved;
  }
}

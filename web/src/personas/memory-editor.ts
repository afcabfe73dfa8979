// All that a persona keeps, to read, search, correct, lock, delete, export and import.
export class MemoryEditor {
  constructor(private readonly container: HTMLElement) {}

  /** Call it whenever the editor comes into view, and when the character or their persona changes. */
  show(character: string): void {
    this.container.dataset.character = character;
  }
}

// Personas to list, make, edit, delete and give to a character, and the user's own name and pronouns.
export class PersonaEditor {
  constructor(private readonly container: HTMLElement) {}

  /** Call it whenever the editor comes into view, and when the character or their persona changes. */
  show(character: string): void {
    this.container.dataset.character = character;
  }
}

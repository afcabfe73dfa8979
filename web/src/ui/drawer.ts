// A card that a button in the toolbar opens below it. They share one place, so opening one closes the others.
import { element } from './panel';

const all: Drawer[] = [];

export class Drawer {
  readonly node: HTMLElement;
  private readonly opener: HTMLElement;

  /** The page has `#ID`, and its button `#open-ID`. */
  constructor(
    id: string,
    private readonly onToggle: (open: boolean) => void,
  ) {
    this.node = element(id);
    this.opener = element(`open-${id}`);
    this.opener.onclick = () => this.setOpen(!this.open);
    this.node.onkeydown = this.opener.onkeydown = ({ key }) => {
      if (key !== 'Escape') return;
      this.setOpen(false);
      this.opener.focus();
    };
    all.push(this);
  }

  get open(): boolean {
    return !this.node.hidden;
  }

  setOpen(open: boolean): void {
    if (open === this.open) return;
    if (open) for (const other of all) other.setOpen(false);
    this.node.hidden = !open;
    this.opener.ariaExpanded = String(open);
    this.onToggle(open);
  }
}

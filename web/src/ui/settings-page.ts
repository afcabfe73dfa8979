// The menu on the page: a drawer with the panel's tabs, and the strength in the toolbar.
import { describeEntry, type LogEntry, type MenuModel } from '../menu/model';
import type { Button, Page, Row, Tab } from '../menu/rows';
import { settingRow } from '../menu/tabs';
import { inviteLink } from '../site/account-button';
import { make, update, type Widget } from './dom';
import { Drawer } from './drawer';
import { element } from './panel';
import { profileForm } from './profile-form';

export class SettingsPage {
  private readonly drawer = new Drawer('settings', (open) => this.onToggle(open));
  private readonly strength: Widget;
  private widgets: Widget[] = [];
  private tab: Tab;

  constructor(
    private readonly model: MenuModel,
    private readonly tabs: readonly Tab[],
  ) {
    this.tab = tabs[0];
    this.strength = rowWidget(settingRow(model, 'strength'));
    element('strength').append(this.strength.node);
  }

  refresh(): void {
    for (const widget of [this.strength, ...this.widgets]) widget.refresh();
  }

  private onToggle(open: boolean): void {
    this.drawer.node.replaceChildren();
    this.widgets = [];
    if (!open) return;

    const buttons = this.tabs.map((tab) => {
      const run = (): void => {
        this.tab = tab;
        this.refresh();
      };
      return buttonWidget({ label: tab.label, selected: () => tab === this.tab, run });
    });
    const body = pageWidget(this.model, () => this.tab.page());
    this.widgets = [...buttons, body];
    this.drawer.node.append(make('nav', { ariaLabel: 'Tabs' }, ...nodesOf(buttons)), body.node);
    this.refresh();
  }
}

/** Rebuilt only when its labels change, and then the focus stays on the button of the same name. */
function pageWidget(model: MenuModel, current: () => Page): Widget {
  const node = make('div', { className: 'rows' });
  let [parts, shown]: [Widget[], string] = [[], ''];
  const refresh = (): void => {
    const page = current();
    const labels = JSON.stringify(page);
    if (labels !== shown) {
      const focused = node.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
      shown = labels;
      parts = page.rows.map(rowWidget);
      if (page.extra) parts.push((page.extra === 'log' ? logWidget : profileForm)(model));
      node.replaceChildren(...nodesOf(parts));
      if (page.extra === 'log') node.prepend(inviteLink() ?? '');
      Array.from(node.querySelectorAll('button'))
        .find((button) => button.textContent === focused)
        ?.focus();
    }
    for (const part of parts) part.refresh();
  };
  return { node, refresh };
}

function nodesOf(widgets: readonly Widget[]): HTMLElement[] {
  return widgets.map(({ node }) => node);
}

export function buttonWidget({ label, run, selected, enabled }: Button): Widget {
  const node = make('button', { onclick: () => run() }, label);
  const refresh = (): void => {
    update(node, 'ariaPressed', selected ? String(selected()) : null);
    update(node, 'disabled', enabled?.() === false);
  };
  return { node, refresh };
}

export function rowWidget({ label, hint, text, buttons, columns }: Row): Widget {
  const widgets = buttons.map(buttonWidget);
  if (text) {
    const node = make('span', { className: 'reading' });
    widgets.push({ node, refresh: () => update(node, 'textContent', text()) });
  }
  const group = { className: columns ? 'row grid' : 'row', role: 'group', ariaLabel: label || hint, title: hint };
  return {
    node: make('div', group, ...(label ? [make('span', { ariaHidden: 'true' }, label)] : []), ...nodesOf(widgets)),
    refresh: () => widgets.forEach((widget) => widget.refresh()),
  };
}

function logWidget({ log }: MenuModel): Widget {
  const node = make('ol', { className: 'log', ariaLabel: 'Log' });
  let newest: LogEntry | undefined;
  const refresh = (): void => {
    if (log[0] === newest) return;
    newest = log[0];
    node.replaceChildren(...log.map((entry) => make('li', {}, make('time', {}, entry.time), describeEntry(entry))));
  };
  return { node, refresh };
}

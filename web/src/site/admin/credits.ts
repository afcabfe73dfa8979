// Metering: its switch, the prices, the packs that are sold, and grants.
import { ask } from '../../net/ask';
import { decimalsOf, type Pack, PRICED, priceOf, PRICES, type Prices } from '../credits';
import { dangerButton, formDialog } from '../kit/dialogs';
import { checkbox, exactInput, field, numberInput, textInput, tick } from '../kit/fields';
import { form, wrong } from '../kit/forms';
import type { Redraw } from '../kit/live';
import { badge, box, button, card, type Child, facts, hint, initial, row, rows, strong, title } from '../kit/parts';
import { count } from '../kit/words';
import { listUsers } from './users';

interface Balance {
  user: number;
  name: string;
  balance: number;
}

interface Metering {
  on: boolean;
  prices: Prices;
  packs: Pack[];
  /** Whether its keys are set. */
  stripe: boolean;
  balances: Balance[];
}

const ROUTE = 'admin/credits';

export async function creditsView(redraw: Redraw): Promise<Child[]> {
  const [metering, users] = await Promise.all([ask<Metering>('GET', ROUTE), listUsers()]);
  const { on, packs, stripe } = metering;
  const known = new Map(metering.balances.map(({ user, balance }) => [user, balance]));
  const balances = users
    .filter(({ role }) => role !== 'guest')
    .map(({ id, name }) => ({ user: id, name, balance: known.get(id) ?? 0 }));
  const selling = stripe
    ? 'Members buy them through Stripe Checkout, while metering is on.'
    : 'To sell them, start the server with STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET.';
  return [
    title(
      'Credits',
      'Calls to models and to speech endpoints are charged to the owner of the room that makes them.',
      on ? badge('On', 'good') : badge('Off'),
    ),
    card('Metering', meteringForm(metering, redraw)),
    card(
      'Balances',
      rows(
        balances.map((each) => balanceRow(each, redraw)),
        'There are no members yet.',
      ),
    ),
    card(
      'Packs',
      hint(selling),
      rows(
        packs.map((pack) => packRow(pack, redraw)),
        'Nothing is for sale. Credits come only from your grants.',
      ),
      box(
        'actions',
        button('New pack', () => editPack(undefined, redraw)),
      ),
    ),
  ];
}

function meteringForm({ on, prices }: Metering, done: Redraw): HTMLElement {
  const metered = checkbox('on', on);
  const inputs = PRICED.map((key) => numberInput(key, prices[key]));
  const run = async (): Promise<string> => {
    await ask('POST', ROUTE, {
      on: metered.checked,
      prices: Object.fromEntries(inputs.map((each) => [each.name, each.valueAsNumber])),
    });
    return 'Saved.';
  };
  const fields = [
    tick(
      'Charge credits',
      metered,
      'Characters then call no model in the rooms of anybody who has none, you included.',
    ),
    box('columns wide', ...PRICED.map((key, i) => field(PRICES[key], inputs[i]))),
  ];
  return form({ draft: 'prices', fields, submit: 'Save', run, done });
}

function balanceRow({ user, name, balance }: Balance, done: Redraw): HTMLElement {
  const grant = (): void => {
    const [amount, note] = [numberInput('amount', '', { min: '' }), textInput('note', { required: false })];
    const run = async (): Promise<string> => {
      const now = await ask<Balance>('POST', `${ROUTE}/grant`, {
        user,
        amount: amount.valueAsNumber,
        note: note.value.trim(),
      });
      return `@${name} has ${count(now.balance, 'credit')}.`;
    };
    const fields = [
      field('Credits', amount, 'A negative number takes them back.'),
      field('Note', note, 'Optional. They see it in their ledger.'),
    ];
    formDialog(`Grant credits to @${name}`, { draft: `grant.${user}`, fields, submit: 'Grant', run, done });
  };
  return row({
    label: name,
    lead: initial(name),
    head: [strong(`@${name}`)],
    body: [facts(count(balance, 'credit'))],
    actions: [button('Grant…', grant)],
  });
}

function packRow(pack: Pack, done: Redraw): HTMLElement {
  const remove = dangerButton('Delete', {
    question: `Stop selling “${pack.name}”?`,
    warning: 'Checkouts that have begun are still credited.',
    run: () => changePacks((packs) => packs.filter(({ id }) => id !== pack.id)),
    done,
  });
  const body = [facts(count(pack.credits, 'credit'), priceOf(pack))];
  return row({
    label: pack.name,
    head: [strong(pack.name)],
    body,
    actions: [button('Edit', () => editPack(pack, done)), remove],
  });
}

/** They are saved as one list, which another admin may have changed since it was drawn. */
async function changePacks(change: (packs: Pack[]) => Pack[]): Promise<void> {
  await ask('POST', ROUTE, { packs: change((await ask<Metering>('GET', ROUTE)).packs) });
}

function editPack(before: Pack | undefined, done: Redraw): void {
  const name = textInput('name', { value: before?.name ?? '' });
  const credits = numberInput('credits', before?.credits ?? '', { min: '1' });
  const price = numberInput('amount', before ? before.amount / 10 ** decimalsOf(before.currency) : '', { step: 'any' });
  const code = exactInput('currency', {
    value: before?.currency.toUpperCase() ?? '',
    placeholder: 'EUR',
    pattern: '[A-Za-z]{3}',
    title: 'Three letters',
  });
  const run = (): Promise<void> => {
    const currency = code.value.toLowerCase();
    const exact = price.valueAsNumber * 10 ** decimalsOf(currency);
    const amount = Math.round(exact);
    if (Math.abs(exact - amount) > 1e-6) throw wrong(price.name, `${code.value.toUpperCase()} has no coin that small`);
    const pack = {
      id: before?.id ?? `pack-${Date.now().toString(36)}`,
      name: name.value.trim(),
      credits: credits.valueAsNumber,
      amount,
      currency,
    };
    return changePacks((packs) =>
      packs.some(({ id }) => id === pack.id)
        ? packs.map((each) => (each.id === pack.id ? pack : each))
        : [...packs, pack],
    );
  };
  const fields = [
    box('columns', field('Name', name), field('Credits', credits), field('Price', price), field('Currency', code)),
  ];
  formDialog(before ? 'Edit the pack' : 'New pack', { draft: `pack.${before?.id}`, fields, submit: 'Save', run, done });
}

// One's balance and ledger, and buying a pack through Stripe Checkout.
import { ask } from '../../net/ask';
import { make } from '../../ui/dom';
import { withSession } from '../../ui/session';
import { type Pack, PRICED, priceOf, PRICES, type Prices } from '../credits';
import { action } from '../kit/forms';
import { type Batch, growing, type Redraw, watch } from '../kit/live';
import { box, card, type Child, facts, hint, own, row, rows, strong, title } from '../kit/parts';
import { count, when } from '../kit/words';

interface Entry {
  id: number;
  time: number;
  kind: keyof typeof KINDS;
  amount: number;
  balance: number;
  note: string;
}

export interface Credits {
  on: boolean;
  balance: number;
  held: number;
  prices: Prices;
  packs: Pack[];
  entries: Entry[];
  more: boolean;
}

const KINDS = {
  grant: 'From an admin',
  purchase: 'Bought',
  refund: 'Refunded',
  model: 'Model',
  speech: 'Speech',
  transcription: 'Transcription',
};
/** The newest entry's id when the checkout began, by which its purchase is told from earlier ones. */
const BEFORE_CHECKOUT = 'tactus.checkout';
const LOOK_SECONDS = 2;

export async function creditsView(redraw: Redraw): Promise<Child[]> {
  const credits = await ask<Credits>('GET', 'credits');
  const { balance, held, packs, prices } = credits;
  const advice = packs.length > 0 ? 'Buy a pack below.' : 'Ask an admin for more.';
  const costs = PRICED.map((key) =>
    row({ label: key, head: [PRICES[key]], actions: [amountOf(count(prices[key], 'credit'))] }),
  );
  return [
    title('Credits', 'The characters in your rooms spend them when they think, speak and listen, whoever is talking.'),
    new URLSearchParams(location.search).has('paid') && paymentNotice(credits, redraw),
    card(
      'Balance',
      make('p', { className: 'figure' }, count(balance, 'credit')),
      held > 0 && hint(`${held.toLocaleString()} of them are held for calls that are under way.`),
      balance <= 0 && hint(`Without credits, your characters can’t call a model. ${advice}`),
    ),
    packs.length > 0 && box('tiles', ...packs.map((pack) => packTile(pack, credits))),
    card('Prices', rows(costs, '')),
    card('Ledger', growing(batchOf(credits), 'Show older', 'Nothing has been added or spent yet.')),
  ];
}

/** Stripe tells the server of a payment by another way, which may be slower than the browser. */
function paymentNotice(credits: Credits, redraw: Redraw): HTMLElement {
  const before = Number(withSession((storage) => storage.getItem(BEFORE_CHECKOUT)));
  const purchaseIn = ({ entries }: Credits): Entry | undefined =>
    entries.find(({ id, kind }) => kind === 'purchase' && id > before);
  const bought = purchaseIn(credits);
  const waiting =
    'Thank you. Your credits appear here when Stripe confirms the payment. A bank transfer can take days.';
  const node = make(
    'p',
    { className: 'notice', role: 'status' },
    bought ? `Thank you. ${count(bought.amount, 'credit')} added.` : waiting,
  );
  if (bought) history.replaceState(null, '', location.pathname + location.hash);
  else watch(node, LOOK_SECONDS, async () => purchaseIn(await ask<Credits>('GET', 'credits')) && redraw());
  return node;
}

function packTile(pack: Pack, { entries }: Credits): HTMLElement {
  const buy = async (): Promise<void> => {
    const { url } = await ask<{ url: string }>('POST', 'credits/checkout', { pack: pack.id });
    if (!/^https?:\/\//.test(url)) throw new Error('Stripe gave no page to pay on');
    withSession((storage) => storage.setItem(BEFORE_CHECKOUT, String(entries.at(0)?.id ?? 0)));
    location.assign(url);
  };
  return card(
    pack.name,
    facts(count(pack.credits, 'credit'), 'Paid through Stripe'),
    box('actions', action(`Buy for ${priceOf(pack)}`, buy, 'main')),
  );
}

function batchOf({ entries, more }: Credits): Batch {
  const next = async (): Promise<Batch> => batchOf(await ask<Credits>('GET', `credits?before=${entries.at(-1)?.id}`));
  return { items: entries.map(entryRow), next: more ? next : undefined };
}

function entryRow({ kind, note, time, amount, balance }: Entry): HTMLElement {
  return row({
    label: 'Amount',
    head: [strong(KINDS[kind]), note && own(note)],
    body: [facts(when(time), `${balance.toLocaleString()} left`)],
    actions: [amountOf(amount.toLocaleString(undefined, { signDisplay: 'exceptZero' }), amount > 0)],
  });
}

function amountOf(text: string, gained = false): HTMLElement {
  return make('span', { className: gained ? 'amount good' : 'amount' }, text);
}

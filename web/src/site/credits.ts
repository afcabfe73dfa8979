// The prices and packs of docs/credits.md, as both /home and /admin show them.

export const PRICES = {
  prompt: '1,000 tokens sent to a model',
  reply: '1,000 tokens of reply',
  speech: '1,000 characters of speech',
  transcription: 'A minute of transcription',
};
export type Prices = Record<keyof typeof PRICES, number>;
export const PRICED = Object.keys(PRICES) as (keyof Prices)[];

export interface Pack {
  id: string;
  name: string;
  credits: number;
  /** In the currency's smallest unit, as Stripe counts it. */
  amount: number;
  currency: string;
}

/** Stripe's lists. They differ from the browser's, in which the króna, for one, has no hundredths. */
const WHOLE = 'bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf'.split(' ');
const THOUSANDTHS = 'bhd jod kwd omr tnd'.split(' ');

export function decimalsOf(currency: string): number {
  return WHOLE.includes(currency) ? 0 : THOUSANDTHS.includes(currency) ? 3 : 2;
}

export function priceOf({ amount, currency }: Pack): string {
  const digits = decimalsOf(currency);
  const style = { style: 'currency', currency, minimumFractionDigits: digits, maximumFractionDigits: digits } as const;
  return (amount / 10 ** digits).toLocaleString(undefined, style);
}

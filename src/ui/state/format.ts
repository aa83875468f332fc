export function dollars(amount: number): string {
  return amount > 0 && amount < 0.01 ? 'under $0.01' : `$${amount.toFixed(2)}`;
}

/** An unknown price is never shown as zero. */
export function costText(tokens: number, price: number | null | undefined): string {
  const count = `${new Intl.NumberFormat('en', { notation: 'compact' }).format(tokens)} tokens`;
  return price === 0 ? count : `${count}, ${typeof price === 'number' ? dollars(price) : 'price unknown'}`;
}

export function dateTime(at: string | number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function sizeText(bytes: number): string {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log10(bytes || 1) / 3)));
  const unit = ['kilobyte', 'megabyte', 'gigabyte'][power - 1];
  return (bytes / 1000 ** power).toLocaleString('en', { style: 'unit', unit, maximumFractionDigits: 1 });
}

/** Short facts on one line, without those that are absent. */
export function factLine(...facts: (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

export const actorName = (actor: string): string => ({ user: 'you', ibid: 'Ibid', agent: 'an agent' })[actor] ?? actor;

/** When something was done, and by whom. */
export const byline = (at: string | null | undefined, actor: string): string =>
  factLine(at && dateTime(at), actorName(actor));

export const MARK_NAMES = { disputed: 'Sources disagree', superseded: 'Superseded' };
export const CLAIM_KINDS = { quoted: 'Quoted', restated: 'Restated', edited: 'Your wording' };

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.01 ? 'under $0.01' : `$${amount.toFixed(2)}`;
}

/** An unknown price is never shown as zero. */
export function costText(tokens: number, price: number | null | undefined): string {
  const count = `${new Intl.NumberFormat('en', { notation: 'compact' }).format(tokens)} tokens`;
  return price === 0 ? count : `${count}, ${typeof price === 'number' ? dollars(price) : 'price unknown'}`;
}

export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

import { createSignal } from 'solid-js';

export const THEMES = { system: 'As the system', light: 'Light', dark: 'Dark' } as const;
type Theme = keyof typeof THEMES;

const STORED = 'ibid theme';
const preference = matchMedia('(prefers-color-scheme: dark)');
const [prefersDark, setPrefersDark] = createSignal(preference.matches);
const [theme, setTheme] = createSignal<Theme>('system');
preference.addEventListener('change', ({ matches }) => setPrefersDark(matches));

export { theme };
export const isDark = (): boolean => (theme() === 'system' ? prefersDark() : theme() === 'dark');

export function chooseTheme(chosen: Theme): void {
  localStorage.setItem(STORED, chosen);
  document.documentElement.dataset.theme = chosen;
  setTheme(chosen);
}

export function restoreTheme(): void {
  const stored = localStorage.getItem(STORED);
  if (stored === 'light' || stored === 'dark') chooseTheme(stored);
}

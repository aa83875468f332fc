import type { Component } from 'solid-js';

/** What a file in this folder adds to the workspace. It needs no other wiring. */
export interface Routes {
  screens?: ScreenRoute[];
  /** Sections of the settings screen, lowest `order` first. */
  settings?: { order: number; component: Component }[];
  /** Mounted for as long as a wiki is open, such as dialogs. */
  overlays?: Component[];
  /** Shown with every page: above its text, or in its footer. */
  pagePanels?: { place: 'top' | 'footer'; component: PageComponent }[];
  /** Buttons and links in a page's menu, which is also the menu of its node in the graph. Mounted when it opens. */
  pageActions?: PageComponent[];
  /** Entries of the command palette, beyond the screens and operations that it lists by itself. */
  commands?: Command[];
}

export type PageComponent = Component<{ path: string }>;

export interface Command {
  name: string;
  run: () => unknown;
  /** Its shortcut, as tinykeys writes it. */
  keys?: string;
}

export interface ScreenRoute {
  path: string;
  component: Component;
  /** Its entry in the navigation, lowest `order` first. From 50 on it is in the smaller, second group. */
  link?: { name: string; icon: Component; order: number; badge?: Component };
}

const all = Object.values(import.meta.glob<Routes>(['./*.ts', '!./index.ts'], { eager: true, import: 'routes' }));

export const SCREENS = all
  .flatMap(({ screens = [] }) => screens)
  .sort((a, b) => (a.link?.order ?? 0) - (b.link?.order ?? 0));
export const SETTINGS = all.flatMap(({ settings = [] }) => settings).sort((a, b) => a.order - b.order);
export const OVERLAYS = all.flatMap(({ overlays = [] }) => overlays);
export const PAGE_PANELS = all.flatMap(({ pagePanels = [] }) => pagePanels);
export const PAGE_ACTIONS = all.flatMap(({ pageActions = [] }) => pageActions);
export const COMMANDS = all.flatMap(({ commands = [] }) => commands);

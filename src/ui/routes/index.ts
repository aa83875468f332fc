import type { Component } from 'solid-js';

/** What a file in this folder adds to the workspace. It needs no other wiring. */
export interface Routes {
  screens?: ScreenRoute[];
  /** Sections of the settings screen, lowest `order` first. */
  settings?: { order: number; component: Component }[];
  /** Mounted for as long as a wiki is open, such as dialogs. */
  overlays?: Component[];
}

export interface ScreenRoute {
  path: string;
  component: Component;
  /** Its entry in the navigation, lowest `order` first. */
  link?: { name: string; icon: Component; order: number };
}

const all = Object.values(import.meta.glob<Routes>(['./*.ts', '!./index.ts'], { eager: true, import: 'routes' }));

export const SCREENS = all
  .flatMap(({ screens = [] }) => screens)
  .sort((a, b) => (a.link?.order ?? 0) - (b.link?.order ?? 0));
export const SETTINGS = all.flatMap(({ settings = [] }) => settings).sort((a, b) => a.order - b.order);
export const OVERLAYS = all.flatMap(({ overlays = [] }) => overlays);

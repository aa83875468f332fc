import { render } from 'solid-js/web';
import { App } from './app';
import { callAs } from './state/engine';
import { reopenLastWiki } from './state/wikis';
import { restoreTheme } from './state/theme';
import './styles/base.css';

declare global {
  interface Window {
    /** For scripts in the page, which act as the user. */
    ibid: { call(name: string, args?: unknown): Promise<unknown> };
  }
}

restoreTheme();
const reopened = reopenLastWiki();

window.ibid = {
  async call(name, args) {
    await reopened;
    return callAs('user', name, args);
  },
};

render(() => <App />, document.getElementById('app')!);

import { Dialog } from '../components/dialog';
import { openModal } from '../components/modals';
import type { Fields } from '../state/drafts';
import { attempt } from '../state/toasts';
import { addSources, keepSource } from './adding';
import { addressesIn } from './dropped';

/** The dialog stays until the text is in the folder, since it may be the only copy. */
export function pasteText(): void {
  const keep = async ({ title, text }: Fields): Promise<void> => {
    const { path } = await keepSource({ title, text });
    attempt(() => addSources([{ path }]));
  };
  void openModal((close) => (
    <Dialog title="Paste text" action="Add" draft="paste" submit={keep} close={close}>
      <label>
        Title
        <input name="title" required pattern=".*\S.*" autocomplete="off" dir="auto" />
      </label>
      <label>
        Text
        <textarea name="text" rows="10" required dir="auto" />
      </label>
    </Dialog>
  ));
}

export function addLinks(): void {
  const add = ({ links = '', preview }: Fields): void =>
    attempt(() => addSources(addressesIn(links), { preview: !!preview }));
  void openModal((close) => (
    <Dialog title="Add links" action="Add" draft="links" submit={add} close={close}>
      <label>
        Addresses or DOIs, one a line
        <textarea name="links" rows="6" required spellcheck={false} autocapitalize="off" />
      </label>
      <label>
        <input type="checkbox" name="preview" /> Show me the text before compiling
      </label>
      <p class="muted">
        Wikipedia, arXiv, GitHub and DOIs can be read from here. Many other sites forbid it: for those, use the{' '}
        <a href="#/web" onClick={() => close()}>
          bookmarklet
        </a>
        .
      </p>
    </Dialog>
  ));
}

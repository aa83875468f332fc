import { draftedPages } from '../state/drafts';
import { editRouteOf, go } from '../state/routes';
import { toast } from '../state/toasts';

export function offerDraft(path: string): void {
  toast({
    message: `Your edit of ${path} is not saved. It is kept in this browser.`,
    isError: true,
    action: { name: 'Continue', run: () => go(editRouteOf(path)) },
  });
}

/** Offers the edits that were unsaved when this wiki was last closed, but for one that the editor is opening. */
export function recallDrafts(): void {
  for (const path of draftedPages()) if (location.hash !== `#${editRouteOf(path)}`) offerDraft(path);
}

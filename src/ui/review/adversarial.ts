import { plural } from '../../engine/text/words';
import { call } from '../state/engine';
import { go } from '../state/routes';
import { attempt, toast } from '../state/toasts';

/** Has a model review one page, or all that changed, and says how that went. */
export function reviewAdversarially(page?: string): void {
  attempt(async () => {
    const { reviewed, warnings, withheld, failed } = await call('adversarial_review', { page });
    const outcome = `${plural(reviewed, 'page')} reviewed: ${plural(warnings, 'warning')}, ${withheld.length} withheld.`;
    const failure = failed[0] ? ` ${plural(failed.length, 'page')} could not be reviewed. ${failed[0].failure}` : '';
    const action = warnings > 0 ? { name: 'Decide', run: () => go('/review') } : undefined;
    toast({ message: outcome + failure, isError: !!failure, action });
  });
}

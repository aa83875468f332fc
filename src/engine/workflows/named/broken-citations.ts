import { lintFixing } from '../findings';
import { defineWorkflow } from '../workflow';

export const workflow = defineWorkflow({
  title: 'Fix broken citations',
  description:
    'Finds each broken citation’s quote again in its source, or a sentence that supports the claim. One with neither is removed.',
  phrases: /(?:fix|mend|repair) (?:the |all |my |any )*(?:broken )?(?:citations?|footnotes?)/,
  ...lintFixing('Mend the citations of', ['broken-citation']),
});

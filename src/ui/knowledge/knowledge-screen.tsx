import { useParams } from '@solidjs/router';
import type { Component, JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { Screen } from '../components/screen';
import { Tabs } from '../components/tabs';
import { ContextPack } from '../search/context-pack';
import { AnnotationsTab } from './annotations-tab';
import { DecisionsTab } from './decisions-tab';
import { DocsTab } from './docs-tab';
import './knowledge.css';

const TABS: { id: string; name: string; lede: string; component: Component }[] = [
  {
    id: 'decisions',
    name: 'Decisions',
    lede: 'What was decided and why, from records anywhere in the folder.',
    component: DecisionsTab,
  },
  {
    id: 'links',
    name: 'Links',
    lede: 'Your notes on web pages, tied to the pages and code that they concern.',
    component: AnnotationsTab,
  },
  {
    id: 'docs',
    name: 'Docs',
    lede: 'Documentation of packages and sites, kept by version for use offline.',
    component: DocsTab,
  },
  {
    id: 'context',
    name: 'Context',
    lede: 'What an agent is given for a task: claims, decisions, links and docs.',
    component: ContextPack,
  },
];

export default function KnowledgeScreen(): JSX.Element {
  const parameters = useParams();
  const current = (): (typeof TABS)[number] => TABS.find(({ id }) => id === parameters.tab) ?? TABS[0]!;
  return (
    <Screen title="Knowledge" lede={current().lede}>
      <Tabs
        base="/knowledge"
        views={Object.fromEntries(TABS.map(({ id, name }) => [id, name]))}
        current={current().id}
      />
      <Dynamic component={current().component} />
    </Screen>
  );
}

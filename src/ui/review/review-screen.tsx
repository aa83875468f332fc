import { useParams } from '@solidjs/router';
import type { Component, JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { Screen } from '../components/screen';
import { Tabs } from '../components/tabs';
import { HealthView } from './health';
import { InboxView } from './inbox';
import { LintView } from './lint';
import { SecondOpinions } from './second-opinions';
import { UpkeepView } from './upkeep';
import './review.css';

const NAMES = { '': 'Inbox', lint: 'Lint', health: 'Health', upkeep: 'Upkeep', models: 'Second opinions' };
const VIEWS = new Map<string, Component>([
  ['lint', LintView],
  ['health', HealthView],
  ['upkeep', UpkeepView],
  ['models', SecondOpinions],
]);

export default function ReviewScreen(): JSX.Element {
  const params = useParams();
  return (
    <Screen title="Review" lede="What needs your decision, and how far the wiki can be trusted.">
      <Tabs base="/review" views={NAMES} current={params.view ?? ''} />
      <Dynamic component={VIEWS.get(params.view ?? '') ?? InboxView} />
    </Screen>
  );
}

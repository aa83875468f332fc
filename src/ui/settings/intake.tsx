import { createSignal, type JSX, Show } from 'solid-js';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { Form } from '../components/form';
import { Select } from '../components/select';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { toast } from '../state/toasts';

type Given = ArgumentsOf<'set_intake_settings'>;

const TAVILY = 'https://api.tavily.com';
const LANGUAGES = {
  eng: 'English',
  ara: 'Arabic',
  chi_sim: 'Chinese',
  nld: 'Dutch',
  fra: 'French',
  deu: 'German',
  hin: 'Hindi',
  ita: 'Italian',
  jpn: 'Japanese',
  kor: 'Korean',
  por: 'Portuguese',
  rus: 'Russian',
  spa: 'Spanish',
};

function KeyField(props: { label: string; name: string; isStored: boolean }): JSX.Element {
  return (
    <label>
      {props.label}
      <input
        name={props.name}
        type="password"
        autocomplete="off"
        placeholder={props.isStored ? 'Stored in this browser' : ''}
      />
    </label>
  );
}

function IntakeForm(props: { stored: ResultOf<'get_intake_settings'>; onSaved: () => void }): JSX.Element {
  const [searchKind, setSearchKind] = createSignal<string>(props.stored.search?.kind ?? '');
  const save = async (fields: Fields): Promise<void> => {
    const { ocr, ocrLanguage, reader, readerKey, kind, search = TAVILY, searchKey } = fields;
    await call('set_intake_settings', {
      ocr,
      ocrLanguage,
      reader: reader ? { address: reader, key: readerKey || undefined } : undefined,
      search: kind ? { kind, address: search, key: searchKey || undefined } : undefined,
    } as Given);
    props.onSaved();
    toast({ message: 'The settings for images and the web are saved.' });
  };

  return (
    <Form action="Apply" submit={save}>
      <div class="fields">
        <label>
          Images and scans
          <Select
            name="ocr"
            value={props.stored.ocr}
            options={{ ask: 'Ask each time', device: 'OCR on this device', model: 'Send to my compile model' }}
          />
        </label>
        <label>
          OCR language
          <Select name="ocrLanguage" value={props.stored.ocrLanguage} options={LANGUAGES} />
        </label>
      </div>
      <p class="muted">
        English comes with Ibid. Another language is downloaded once from cdn.jsdelivr.net. A model must be able to see
        images, and is paid for each page as it is read.
      </p>
      <div class="fields">
        <label>
          Reader service or proxy
          <input name="reader" type="url" value={props.stored.reader?.address ?? ''} placeholder="Off" />
        </label>
        <KeyField label="Reader's token, if it needs one" name="readerKey" isStored={props.stored.hasKey.reader} />
      </div>
      <p class="muted">
        It is sent the addresses that Ibid cannot read itself. Enter https://r.jina.ai/, or a proxy with {'{url}'} where
        the address goes.
      </p>
      <div class="fields">
        <label>
          Web search
          <Select
            name="kind"
            value={searchKind()}
            options={{ '': 'Off', tavily: 'Tavily', searxng: 'SearXNG' }}
            onChange={setSearchKind}
          />
        </label>
        <Show when={searchKind() === 'tavily'}>
          <KeyField label="Tavily key" name="searchKey" isStored={props.stored.hasKey.search} />
        </Show>
        <Show when={searchKind() === 'searxng'}>
          <label>
            SearXNG address
            <input
              name="search"
              type="url"
              required
              value={props.stored.search?.kind === 'searxng' ? props.stored.search.address : ''}
            />
          </label>
        </Show>
      </div>
    </Form>
  );
}

export function IntakeSettings(): JSX.Element {
  const stored = query('get_intake_settings', () => ({}));
  return (
    <section class="settings">
      <h2>Images and the web</h2>
      <Show when={stored()}>{(current) => <IntakeForm stored={current()} onSaved={stored.refresh} />}</Show>
    </section>
  );
}

import { decodeHTML } from 'entities';
import { IbidError } from '../../errors';
import type { Locator } from '../../store/source-text';
import { foldSpace, isUnspaced } from '../../text/words';
import { decodeText } from '../decode';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';

const TIME = String.raw`(?:\d+:)?\d\d?:\d\d(?:[.,]\d+)?`;
/** SRT and VTT agree on this much: a line of times, and text up to an empty line or the next cue. */
const CUE = new RegExp(
  String.raw`^ *(${TIME}) *--> *(${TIME}).*((?:\n(?!(?:\d+ *\n)? *${TIME} *-->|NOTE\b).+)*)`,
  'gm',
);
const PAUSE_MS = 2000;
const PARAGRAPH_LENGTH = 600;
const ENDS_SENTENCE = /[.!?。！？…]["”’)]*$/;
const SOUND = /^(?:[[(（][^\])）]*[\])）] ?)+$|^♪.*♪$/;

interface Cue {
  from: number;
  to: number;
  speaker: string;
  lines: string[];
}

function millisecondsOf(time: string): number {
  return time.split(':').reduce((total, part) => total * 60 + Number(part.replace(',', '.')), 0) * 1000;
}

function placeAt(milliseconds: number, offset: number): Locator {
  const seconds = Math.floor(milliseconds / 1000);
  const label = new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^(00:)?0?/, '');
  return { offset, label, fragment: `t=${seconds}` };
}

/** Bilingual subtitles give each cue in two scripts, which would interleave. Each becomes a track of its own. */
function tracksOf(cues: Cue[]): Cue[][] {
  const isCjk = (line: string): boolean => /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]/u.test(line);
  const mixed = cues.filter(({ lines }) => lines.some(isCjk) && !lines.every(isCjk));
  if (mixed.length <= cues.length / 2) return [cues];
  return [true, false].map((wanted) =>
    cues.map((cue) => ({ ...cue, lines: cue.lines.filter((line) => isCjk(line) === wanted) })),
  );
}

/** Cues are joined into paragraphs, since a sentence runs over several. Each cue's time is kept as a place. */
function addTrack(builder: TextBuilder, cues: Cue[]): void {
  let paragraph = { text: '', places: [] as Locator[] };
  let last = { lines: [] as string[], to: 0, speaker: '' };
  const flush = (): void => {
    builder.add('paragraph', paragraph.text, paragraph);
    paragraph = { text: '', places: [] };
  };
  for (const { from, to, speaker, lines } of cues) {
    // Automatic captions roll: each cue repeats the last line of the one before.
    const isRolled = from - last.to < 100 && lines[0] === last.lines.at(-1) && speaker === last.speaker;
    const said = lines
      .slice(isRolled ? 1 : 0)
      .join(' ')
      .replace(/^- /, '');
    const isFull = paragraph.text.length > PARAGRAPH_LENGTH * (ENDS_SENTENCE.test(paragraph.text) ? 1 : 2);
    if (speaker !== last.speaker || isFull || (from - last.to > PAUSE_MS && !/^\p{Ll}/u.test(said))) flush();
    last = { lines, to, speaker };
    if (!said) continue;
    if (paragraph.text && !(isUnspaced(said[0]!) && /[，。、！？]$/.test(paragraph.text))) paragraph.text += ' ';
    paragraph.places.push(placeAt(from, paragraph.text.length));
    paragraph.text += speaker && !paragraph.text ? `${speaker}: ${said}` : said;
  }
  flush();
}

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const cues = [...decodeText(bytes, name).matchAll(CUE)];
  if (cues.length === 0)
    throw new IbidError(
      'corrupt',
      `${name} holds no subtitles: it has no line of times, such as 00:01.000 --> 00:04.000.`,
    );
  const builder = new TextBuilder();
  const spoken = cues.map(([, from, to, text = '']): Cue => {
    const speaker = /<v[^ >]* ([^>]+)>/.exec(text)?.[1] ?? '';
    const lines = text
      .split('\n')
      .map((line) => foldSpace(decodeHTML(line.replace(/<\/?[a-z\d][^<>]*>|\{\\[^}]*\}/gi, ''))))
      .filter((line) => line && !SOUND.test(line));
    return { from: millisecondsOf(from!), to: millisecondsOf(to!), speaker, lines };
  });
  for (const track of tracksOf(spoken)) addTrack(builder, track);
  return builder.build({});
}

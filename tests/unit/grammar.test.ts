import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { completeWith } from '../../src/engine/models/webllm-call';
import { REPORT, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';
import { honestReply } from '../support/stand-in-model';

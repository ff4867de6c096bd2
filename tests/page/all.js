// Runs every browser test in one process, so that they share one Chromium.
import {after} from 'node:test';
import {browser} from './support.js';
import './answer_test.js';
import './variants_test.js';
import './explore_test.js';
import './safety_test.js';
import './bank_test.js';

after(() => browser.close());

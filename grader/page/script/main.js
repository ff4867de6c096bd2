// Starts the page that the settings name.
import {embeddedText} from './dom.js';
import {Engine} from './engine.js';
import {ExercisePage} from './exercise.js';
import {lecturePage} from './lecture.js';

/** @type {Settings} */
const pageSettings = JSON.parse(embeddedText('settings'));
const pageEngine = new Engine();
const pageParts =
  pageSettings.mode === 'lecture'
    ? lecturePage(pageSettings, pageEngine)
    : new ExercisePage(pageSettings, pageEngine).parts;
document.querySelector('.waiting')?.replaceWith(...pageParts);

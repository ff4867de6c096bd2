// A hand-in page: the whole exercise or assignment, with no way to check it.
import {sheetSaver} from './answer/saving.js';
import {openOwnParts} from './answer/whole.js';
import {Worksheet} from './answer/worksheet.js';
import {element, fill} from './dom.js';
import {describePoints, descriptionBlock} from './prose.js';
/** @import {Engine} from './engine.js' */
/** @import {Visit} from './session.js' */

/**
 * @param {Settings} settings
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openHandin(settings, engine, visit) {
  const {student, signal} = visit;
  const parts = await openOwnParts(engine, settings.parts, visit);
  const partIds = settings.parts.map(({id}) => id);
  const saver = sheetSaver(parts, student, settings.name);
  const worksheet = new Worksheet({engine, parts, partIds, student, saver, signal});
  worksheet.addButtons(worksheet.saveButton(true));
  const points = parts.reduce((sum, {handout}) => sum + Math.round(handout.points * 100), 0) / 100;
  if (!partIds[0]) visit.setTitle(parts[0].handout.title);
  fill(visit.details, element('span', {}, describePoints(points)));
  fill(visit.main, descriptionBlock(settings.description), worksheet.root);
}

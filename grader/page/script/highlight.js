// Colours a program's text. A language is one row of LANGUAGES.
import {element} from './dom.js';

/** @typedef {Record<string, RegExp>} Language A pattern for each style, the strongest first. */

/** @param {string} words */
const anyWord = (words) => new RegExp(`\\b(?:${words.split(' ').join('|')})\\b`);

const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/;
const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/;
const NUMERAL = /\b\d[\w.]*/;
const CALLED_NAME = /\b[A-Za-z_]\w*(?=\()/;

/** @type {[RegExp, Language][]} The last is for any other name. */
const LANGUAGES = [
  [
    /\.swift$/,
    {
      comment: SLASH_COMMENT,
      string: QUOTED,
      keyword: anyWord(
        'as break case catch class continue default defer deinit do else enum extension false ' +
          'final for func guard if import in indirect init inout is let mutating nil override ' +
          'private protocol repeat return self static struct super switch throw throws true try ' +
          'unowned var weak where while',
      ),
      type: /\b[A-Z]\w*/,
      number: NUMERAL,
      call: CALLED_NAME,
    },
  ],
  [
    /\.(s|S|asm)$/,
    {
      comment: /[#;].*|\/\/.*/,
      string: QUOTED,
      call: /^[ \t]*[\w.$]+:/,
      keyword: /^[ \t]*[\w.]+/,
      type: /%?\b(?:[re]?(?:[abcd]x|[sd]i|[sbi]p)|[abcd]l|r\d+[dwb]?)\b/,
      number: NUMERAL,
    },
  ],
  [
    /./,
    {
      comment: SLASH_COMMENT,
      string: QUOTED,
      meta: /^[ \t]*#.*/,
      keyword: anyWord(
        'break case const continue default do else enum extern for goto if inline register ' +
          'return sizeof static struct switch typedef union volatile while',
      ),
      type: anyWord('_Bool bool char double float int long short signed unsigned void \\w+_t'),
      number: NUMERAL,
      call: CALLED_NAME,
    },
  ],
];

/**
 * @param {string} text
 * @param {string} fileName
 * @returns {(Node | string)[][]} The pieces of each line.
 */
export function highlight(text, fileName) {
  const language = LANGUAGES.find(([ending]) => ending.test(fileName))?.[1] ?? {};
  const styles = Object.keys(language);
  const tokens = new RegExp(styles.map((style) => `(${language[style].source})`).join('|'), 'gm');
  /** @type {(Node | string)[][]} */
  const lines = [[]];
  // split gives the text between tokens, and then each style's group.
  text.split(tokens).forEach((piece, i) => {
    const style = styles[(i % (styles.length + 1)) - 1];
    piece?.split('\n').forEach((part, j) => {
      if (j > 0) lines.push([]);
      if (part) lines.at(-1)?.push(style ? element('span', {class: `is-${style}`}, part) : part);
    });
  });
  return lines;
}

// The answer sheet: the one text that is both checked and saved.

/**
 * @param {Handout} handout
 * @param {string | null} student
 * @param {string[][]} answers For each question, a text for each item, or else just one.
 * @returns {{text: string, firstLines: number[]}} Also where each answer starts in the text.
 */
export function writeSheet(handout, student, answers) {
  let text = `# Answer sheet\n${student ? `student: ${student}\n` : ''}`;
  const firstLines = handout.questions.map(({id, items}, i) => {
    text += `\n${id}:\n`;
    const firstLine = text.split('\n').length;
    const answer = items.length
      ? items.map(({name}, j) => `${name}: ${answers[i][j] ?? ''}`.trimEnd()).join('\n')
      : (answers[i][0] ?? '');
    if (answer)
      text += `${answer.replace(/(^|\n)(?=[^\n])/g, '$1  ').replaceAll('\0', '\ufffd')}\n`;
    return firstLine;
  });
  return {text, firstLines};
}

/**
 * @param {string} fileName
 * @param {string} text
 */
export function downloadSheet(fileName, text) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], {type: 'text/plain;charset=utf-8'}));
  link.download = fileName;
  link.click();
}

// Student ids in the form that picks a variant. It must agree with unicode_fold in grader/files.

const CHANGES_WHEN_FOLDED = /\p{Changes_When_NFKC_Casefolded}/gu;

/** @param {string} letter */
function foldCase(letter) {
  // Going through the capital joins the likes of ß and ss. Cherokee folds to its capitals.
  const capital = letter.toLowerCase().toUpperCase();
  if (/\p{Script=Cherokee}/u.test(letter)) return capital;
  return [...capital].map((part) => part.toLowerCase()).join('');
}

/**
 * Unicode's NFKC_Casefold, which browsers lack, and no surrounding space.
 * @param {string} id
 */
export function foldId(id) {
  return id
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(CHANGES_WHEN_FOLDED, (letter) =>
      letter.normalize('NFKC').replace(CHANGES_WHEN_FOLDED, foldCase),
    )
    .normalize('NFKC')
    .trim();
}
